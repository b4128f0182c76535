import type { Color, UITransform } from '@copra/core';
import { isCocosProject } from '@copra/core/internal';
import { Picture } from '../../../assets/picture';
import { packColor } from '../geometry-2d';
import type { Geometry2D } from '../geometry-2d';
import type { TextLayout } from './text-layout';
import { applyFont, createTextContext } from './text-metrics';
import type { TextContext } from './text-metrics';
import { isLinewise, outlineOf, Overflow } from './text-style';
import type { TextStyle } from './text-style';

/** Text that would need a larger texture is painted less sharply. */
const MAX_SIDE = 4096;

/** All labels are painted on this one canvas, since the renderer copies each at once. */
let painting: TextContext | null | undefined;

function css({ r, g, b }: Readonly<Color>, alpha: number): string {
  return `rgba(${r},${g},${b},${alpha / 255})`;
}

/** A label's text, painted at the density at which it is seen, and only once it is seen. */
export class TextPicture {
  private readonly picture = new Picture(() => this.paint());
  // What was last measured.
  private layout: TextLayout | null = null;
  private density = 0;
  private rgb = 0;
  // Its pixels per unit, and its bounds in those pixels from the node's top left.
  private scale = 1;
  private left = 0;
  private top = 0;
  private width = 0;
  private height = 0;

  constructor(private readonly style: TextStyle) {}

  /** Adds the picture to `out` as a quad. */
  build(out: Geometry2D, layout: TextLayout, ui: UITransform, density: number): void {
    const rgb = packColor(this.style.color) & 0xffffff;
    if (layout !== this.layout || density !== this.density || rgb !== this.rgb) {
      this.layout = layout;
      this.density = density;
      this.rgb = rgb;
      this.measure(layout);
      if (this.width > 0 && this.height > 0) this.picture.change(this.width, this.height);
    }
    if (this.width <= 0 || this.height <= 0) return;
    out.picture = this.picture;
    for (let corner = 0; corner < 4; corner++) {
      const u = corner === 1 || corner === 2 ? 1 : 0;
      const v = corner < 2 ? 1 : 0;
      out.vertex(
        (this.left + u * this.width) / this.scale - ui.anchorX * ui.width,
        (1 - ui.anchorY) * ui.height - (this.top + v * this.height) / this.scale,
        u,
        v,
      );
    }
    out.fan(0);
  }

  dispose(): void {
    this.picture.free();
    this.layout = null;
  }

  private measure({ lines, fontSize, width, height, scaleX, scaleY }: TextLayout): void {
    const { style } = this;
    // Glyphs reach beyond their advance and their line: italics, accents, emoji.
    let margin = 0.3 * fontSize + outlineOf(style);
    if (style.isUnderline) margin += style.underlineHeight;
    if (style.enableShadow) {
      margin += 1.5 * Math.max(0, style.shadowBlur) + style.shadowOffset.length();
    }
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
    // The first baseline lies between two rows of texels, so that it is rounded only once: on screen.
    const baseline = lines[0].y * scaleY * scale;
    this.left = Math.round(left * scaleX * scale);
    this.top = baseline + Math.round(top * scaleY * scale - baseline);
    this.width = Math.round(right * scaleX * scale) - this.left;
    this.height = Math.round(bottom * scaleY * scale - this.top);
  }

  private paint(): OffscreenCanvas | null {
    const { style, layout, scale } = this;
    const context = (painting ??= createTextContext());
    if (!context || !layout) return null;
    // Assigning a size clears the canvas and its state, even if the size stays the same.
    context.canvas.width = this.picture.width;
    context.canvas.height = this.picture.height;
    const scaleX = scale * layout.scaleX;
    const scaleY = scale * layout.scaleY;
    context.setTransform(scaleX, 0, 0, scaleY, -this.left, -this.top);
    applyFont(context, style, layout.fontSize);
    context.textAlign = 'left';
    context.lineJoin = 'round';
    context.lineWidth = 2 * outlineOf(style);
    context.strokeStyle = css(style.outlineColor, style.outlineColor.a);
    context.fillStyle = css(style.color, 255);
    const hasShadow = style.enableShadow && isLinewise(style);
    if (hasShadow) {
      // The canvas's transform does not apply to shadows.
      context.shadowColor = css(style.shadowColor, style.shadowColor.a);
      context.shadowBlur = Math.max(0, style.shadowBlur) * scaleY;
      context.shadowOffsetX = style.shadowOffset.x * scaleX;
      context.shadowOffsetY = -style.shadowOffset.y * scaleY;
    }
    // In Cocos, the letters alone cast the shadow, and the underline has no outline.
    const isCocos = isCocosProject();
    const underlines = style.isUnderline && isLinewise(style);
    const outlines = outlineOf(style) > 0;
    if (isCocos && hasShadow && (outlines || underlines)) {
      this.paintLines(context, layout, false, false);
      context.shadowColor = 'transparent';
    }
    if (outlines) {
      this.paintLines(context, layout, true, underlines && !isCocos);
      context.shadowColor = 'transparent';
    }
    this.paintLines(context, layout, false, underlines);
    return context.canvas;
  }

  private paintLines(
    context: TextContext,
    layout: TextLayout,
    outline: boolean,
    underline: boolean,
  ): void {
    const { style, top } = this;
    const scale = this.scale * layout.scaleY;
    const onPixel = (y: number): number => (Math.round(y * scale - top) + top) / scale;
    const reach = 2 * layout.fontSize + outlineOf(style);
    for (const { text, x, y, width, rightToLeft } of layout.lines) {
      if ((y + reach) * scale < top || (y - reach) * scale > top + this.height) continue;
      context.direction = rightToLeft ? 'rtl' : 'ltr';
      context[outline ? 'strokeText' : 'fillText'](text, x, onPixel(y));
      if (!underline || width === 0) continue;
      const below = onPixel(y + layout.fontSize / 8);
      context[outline ? 'strokeRect' : 'fillRect'](x, below, width, style.underlineHeight);
    }
  }
}
