import type { Color, UITransform } from '@copra/core';
import { LinearFilter, Texture } from 'three';
import { packColor } from '../geometry-2d';
import type { Geometry2D } from '../geometry-2d';
import type { TextLayout } from './text-layout';
import { applyFont, createTextContext } from './text-metrics';
import type { TextContext } from './text-metrics';
import { outlineOf, Overflow } from './text-style';
import type { TextStyle } from './text-style';

/** Text that would need a larger texture is painted less sharply. */
const MAX_SIDE = 4096;
/** Canvases grow in steps, so that a counter keeps its texture as its digits change. */
const GRAIN = 32;

function css({ r, g, b }: Readonly<Color>, alpha: number): string {
  return `rgba(${r},${g},${b},${alpha / 255})`;
}

/** A label's text, painted at the density at which it is seen. */
export class TextPicture {
  private context: TextContext | null = null;
  private texture: Texture | null = null;
  // What was last painted.
  private layout: TextLayout | null = null;
  private density = 0;
  private rgb = 0;
  // Its pixels to a unit, and its bounds in those pixels from the node's top left.
  private scale = 1;
  private left = 0;
  private top = 0;
  private width = 0;
  private height = 0;

  /** Adds the picture to `out` as a quad, after painting it if it is out of date. */
  build(
    out: Geometry2D,
    style: TextStyle,
    layout: TextLayout,
    ui: UITransform,
    density: number,
  ): void {
    const context = (this.context ??= createTextContext());
    if (!context) return;
    const rgb = packColor(style.color) & 0xffffff;
    if (layout !== this.layout || density !== this.density || rgb !== this.rgb) {
      this.layout = layout;
      this.density = density;
      this.rgb = rgb;
      this.measure(style, layout);
      if (this.width > 0 && this.height > 0) this.paint(context, style, layout);
    }
    if (this.width <= 0 || this.height <= 0) return;
    out.texture = this.texture;
    for (let corner = 0; corner < 4; corner++) {
      const x = corner === 1 || corner === 2 ? this.width : 0;
      const y = corner < 2 ? this.height : 0;
      out.vertex(
        (this.left + x) / this.scale - ui.anchorX * ui.width,
        (1 - ui.anchorY) * ui.height - (this.top + y) / this.scale,
        x / context.canvas.width,
        y / context.canvas.height,
      );
    }
    out.fan(0);
  }

  dispose(): void {
    this.texture?.dispose();
    this.texture = this.context = this.layout = null;
  }

  private measure(style: TextStyle, { lines, fontSize, width, height }: TextLayout): void {
    // Glyphs reach beyond their advance and their line: italics, accents, emoji.
    let margin = 0.3 * fontSize + outlineOf(style);
    if (style.isUnderline) margin += style.underlineHeight;
    if (style.enableShadow) margin += 1.5 * style.shadowBlur + style.shadowOffset.length();
    let left = lines.reduce((least, line) => Math.min(least, line.x), Infinity) - margin;
    let right = lines.reduce((most, line) => Math.max(most, line.x + line.width), 0) + margin;
    let top = lines[0].y - fontSize - margin;
    let bottom = lines[lines.length - 1].y + 0.1 * fontSize + margin;
    if (style.overflow === Overflow.CLAMP) {
      left = Math.max(left, 0);
      right = Math.min(right, width);
      top = Math.max(top, 0);
      bottom = Math.min(bottom, height);
    }
    const longest = Math.max(right - left, bottom - top, 1);
    const scale = (this.scale = Math.min(this.density, (MAX_SIDE - 2) / longest));
    this.left = Math.round(left * scale);
    this.top = Math.round(top * scale);
    this.width = Math.round(right * scale) - this.left;
    this.height = Math.round(bottom * scale) - this.top;
  }

  private paint(context: TextContext, style: TextStyle, layout: TextLayout): void {
    const { scale } = this;
    this.fitCanvas(context.canvas);
    context.setTransform(scale, 0, 0, scale, -this.left, -this.top);
    applyFont(context, style, layout.fontSize);
    context.lineJoin = 'round';
    context.lineWidth = 2 * outlineOf(style);
    context.strokeStyle = css(style.outlineColor, style.outlineColor.a);
    context.fillStyle = css(style.color, 255);
    if (style.enableShadow) {
      // The canvas's transform does not apply to shadows.
      context.shadowColor = css(style.shadowColor, style.shadowColor.a);
      context.shadowBlur = style.shadowBlur * scale;
      context.shadowOffsetX = style.shadowOffset.x * scale;
      context.shadowOffsetY = -style.shadowOffset.y * scale;
    }
    if (outlineOf(style) > 0) {
      this.paintLines(context, style, layout, true);
      context.shadowColor = 'transparent';
    }
    this.paintLines(context, style, layout, false);
  }

  private paintLines(
    context: TextContext,
    style: TextStyle,
    layout: TextLayout,
    outline: boolean,
  ): void {
    const onPixel = (length: number): number => Math.round(length * this.scale) / this.scale;
    for (const { text, x, y, width } of layout.lines) {
      context[outline ? 'strokeText' : 'fillText'](text, x, onPixel(y));
      if (!style.isUnderline || width === 0) continue;
      const top = onPixel(y + 0.1 * layout.fontSize);
      context[outline ? 'strokeRect' : 'fillRect'](x, top, width, style.underlineHeight);
    }
  }

  /** Leaves the canvas blank and large enough, and the texture due for upload. */
  private fitCanvas(canvas: OffscreenCanvas): void {
    const width = Math.ceil(this.width / GRAIN) * GRAIN;
    const height = Math.ceil(this.height / GRAIN) * GRAIN;
    if (!this.texture) {
      this.texture = new Texture(canvas);
      this.texture.flipY = this.texture.generateMipmaps = false;
      this.texture.premultiplyAlpha = true;
      this.texture.minFilter = LinearFilter;
    }
    if (width !== canvas.width || height !== canvas.height) {
      this.texture.dispose();
      canvas.height = height;
    }
    // Assigning the width clears the canvas and its state, even if it stays the same.
    canvas.width = width;
    this.texture.needsUpdate = true;
  }
}
