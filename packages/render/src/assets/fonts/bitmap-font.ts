import { _decorator } from '@copra/core';
import type { IRectLike, UITransform } from '@copra/core';
import { warnOnce } from '@copra/core/internal';
import type { Geometry2D } from '../../components/2d/geometry-2d';
import type { TextLayout } from '../../components/2d/label/text-layout';
import { Overflow } from '../../components/2d/label/text-style';
import type { TextStyle } from '../../components/2d/label/text-style';
import type { SpriteFrame } from '../sprite-frame';
import { Font } from './font';

/** One character of a bitmap font. All lengths are pixels of the font's untrimmed picture. */
export interface BitmapGlyph {
  /** From the picture's top left. */
  rect: IRectLike;
  /** From the pen, and from the top of the line. */
  xOffset: number;
  yOffset: number;
  xAdvance: number;
}

/** The contents of a `.fnt` file, as Cocos Creator keeps them. */
export interface BitmapFontConfig {
  /** The size at which the glyphs were drawn. */
  fontSize: number;
  commonHeight?: number;
  /** By code point. */
  fontDefDictionary: Record<number, BitmapGlyph | undefined>;
  /** Extra advance between two characters, by `first << 16 | second`. */
  kerningDict?: Record<number, number | undefined>;
}

/** A font whose characters are parts of one picture. A label tints them with its colour. */
@_decorator.ccclass('cc.BitmapFont')
export class BitmapFont extends Font {
  spriteFrame: SpriteFrame | null = null;
  fntConfig: BitmapFontConfig | null = null;
  /** The size at which the glyphs were drawn. */
  fontSize = -1;

  /** @internal */
  override _measure(line: string, fontSize: number, spacing: number): number {
    return this.#walk(line, fontSize, spacing);
  }

  /** @internal As in Cocos, a line ends at the right edge of its last glyph. */
  override _overhang(codePoint: number, fontSize: number, spacing: number): number {
    const glyph = this.fntConfig?.fontDefDictionary[codePoint];
    if (!glyph) return 0;
    const scale = fontSize / this.fntConfig!.fontSize;
    return (glyph.xOffset + glyph.rect.width - glyph.xAdvance) * scale - spacing;
  }

  /** @internal */
  override __build(out: Geometry2D, style: TextStyle, layout: TextLayout, ui: UITransform): void {
    const frame = this.spriteFrame;
    if (!frame?.texture || !this.fntConfig) return;
    const { rect, originalSize, offset, rotated, texture } = frame;
    // Where the frame's rectangle lies in the untrimmed picture.
    const trimX = (originalSize.width - rect.width) / 2 + offset.x;
    const trimY = (originalSize.height - rect.height) / 2 - offset.y;
    const scale = layout.fontSize / this.fntConfig.fontSize;
    const clamps = style.overflow === Overflow.CLAMP;
    out.picture = texture._picture;

    const addGlyph = (source: IRectLike, x: number, y: number): void => {
      // The frame's top left, from the node's top left.
      const frameX = x + (trimX - source.x) * scale;
      const frameY = y + (trimY - source.y) * scale;
      const [width, height] = [source.width * scale, source.height * scale];
      const left = Math.max(x, frameX, clamps ? 0 : x);
      const top = Math.max(y, frameY, clamps ? 0 : y);
      const right = Math.min(x + width, frameX + rect.width * scale, clamps ? ui.width : Infinity);
      const bottom = Math.min(
        y + height,
        frameY + rect.height * scale,
        clamps ? ui.height : Infinity,
      );
      if (right <= left || bottom <= top) return;
      const first = out.vertexCount;
      for (let corner = 0; corner < 4; corner++) {
        const cornerX = corner === 1 || corner === 2 ? right : left;
        const cornerY = corner < 2 ? bottom : top;
        const across = (cornerX - frameX) / scale;
        const down = (cornerY - frameY) / scale;
        out.vertex(
          cornerX - ui.anchorX * ui.width,
          (1 - ui.anchorY) * ui.height - cornerY,
          (rect.x + (rotated ? rect.height - down : across)) / texture.width,
          (rect.y + (rotated ? across : down)) / texture.height,
        );
      }
      out.fan(first);
    };
    for (const { text, x, y } of layout.lines) {
      this.#walk(text, layout.fontSize, style.spacingX, (glyph, pen) =>
        addGlyph(glyph.rect, x + pen + glyph.xOffset * scale, y + glyph.yOffset * scale),
      );
    }
  }

  /** Moves a pen along a line, and returns the line's width. */
  #walk(
    line: string,
    fontSize: number,
    spacing: number,
    visit?: (glyph: BitmapGlyph, pen: number) => void,
  ): number {
    if (!this.fntConfig) return 0;
    const { fontDefDictionary: glyphs, kerningDict } = this.fntConfig;
    const scale = fontSize / this.fntConfig.fontSize;
    let pen = 0;
    let previous = 0;
    for (const character of line) {
      const code = character.codePointAt(0)!;
      const glyph = glyphs[code];
      if (!glyph) {
        const message = `The bitmap font '${this.name}' has no character '${character}'.`;
        if (character.trim()) warnOnce(message, `bitmap font ${this.uuid}`);
        previous = 0;
        continue;
      }
      pen += (kerningDict?.[(previous << 16) | code] ?? 0) * scale;
      visit?.(glyph, pen);
      pen += glyph.xAdvance * scale + spacing;
      previous = code;
    }
    return pen;
  }
}

/** A bitmap font whose characters are the equal cells of a grid, in the order of their codes. */
@_decorator.ccclass('cc.LabelAtlas')
export class LabelAtlas extends BitmapFont {}
