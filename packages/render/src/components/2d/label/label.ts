import { _decorator, Color, Vec2 } from '@copra/core';
import {
  Change,
  check,
  color,
  field,
  finite,
  flag,
  nonNegative,
  oneOf,
  optional,
  stored,
  text,
  uiTransformOf,
  vec2,
} from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import { Font } from '../../../assets/fonts/font';
import { scratchGeometry } from '../geometry-2d';
import type { Geometry2D } from '../geometry-2d';
import { UIRenderer } from '../ui-renderer';
import { labels } from './label-queue';
import { layOutText } from './text-layout';
import type { TextLayout } from './text-layout';
import { TextPicture } from './text-picture';
import {
  CacheMode,
  HorizontalTextAlignment,
  isBitmap,
  Overflow,
  VerticalTextAlignment,
} from './text-style';

export const optionalFont = /* @__PURE__ */ optional(Font, 'Font');

/**
 * Shows text, in its `color`. It lays the text out and sizes its node before the next frame is
 * drawn, or at once in `updateRenderData`. Headless, system fonts have Arial's widths.
 */
@_decorator.ccclass('cc.Label')
export class Label extends UIRenderer {
  static readonly HorizontalAlign = HorizontalTextAlignment;
  static readonly VerticalAlign = VerticalTextAlignment;
  static readonly Overflow = Overflow;
  static readonly CacheMode = CacheMode;

  /** Plain text, in which a newline starts a line. Other values are converted; null is empty. */
  @field(text) string = 'label';
  /** In the node's units. */
  @field(nonNegative) fontSize = 40;
  /** From one baseline to the next. It does not follow `fontSize`, unless it is 0. */
  @field(nonNegative) lineHeight = 40;
  /** Extra room after each character. In a Cocos project, only bitmap fonts get it. */
  @field(finite) spacingX = 0;
  /** A system font's name, or several with commas. The label is redrawn when a web font arrives. */
  @field(text) fontFamily = 'Arial';
  @field(oneOf(HorizontalTextAlignment)) horizontalAlign = HorizontalTextAlignment.CENTER;
  @field(oneOf(VerticalTextAlignment)) verticalAlign = VerticalTextAlignment.CENTER;
  /** The default, `NONE`, resizes the node to the text. */
  @field(oneOf(Overflow)) overflow = Overflow.NONE;
  /** Whether lines wrap when `overflow` is `CLAMP` or `SHRINK`. */
  @field(flag) enableWrapText = true;
  /** All modes are batched. In a project, `CHAR` lays the text out like a bitmap font. */
  @field(oneOf(CacheMode)) cacheMode = CacheMode.NONE;

  // A bitmap font has none of the effects below.
  @field(flag) isBold = false;
  @field(flag) isItalic = false;
  @field(flag) isUnderline = false;
  @field(nonNegative) underlineHeight = 2;
  @field(flag) enableOutline = false;
  @field(color) outlineColor = new Color(0, 0, 0, 255);
  /** How far the outline reaches beyond the glyphs. */
  @field(nonNegative) outlineWidth = 2;
  @field(flag) enableShadow = false;
  @field(color) shadowColor = new Color(0, 0, 0, 255);
  /** With y upward. */
  @field(vec2) shadowOffset = new Vec2(2, 2);
  /** 0 or less gives a sharp shadow. */
  @field(finite) shadowBlur = 2;

  @stored(optionalFont) protected _font: Font | null = null;
  @stored(flag, 'useSystemFont') protected _isSystemFontUsed = true;

  /** Null while it is out of date. */
  #layout: TextLayout | null = null;
  #watch: Watch | null = null;
  #picture: TextPicture | null = null;

  /** A font asset, which replaces `fontFamily`. Assigning it sets `useSystemFont`. */
  get font(): Font | null {
    return this._font;
  }
  set font(value: Font | null) {
    const font = check(optionalFont, value, this._font, this, 'font');
    if (font === this._font && this._isSystemFontUsed === !font) return;
    this._font = font;
    this._isSystemFontUsed = !font;
    this.markForUpdateRenderData();
  }

  /** Assigning true removes `font`. While there is no `font`, `fontFamily` is used either way. */
  get useSystemFont(): boolean {
    return this._isSystemFontUsed;
  }
  set useSystemFont(value: boolean) {
    if (value) this.font = null;
    else if (this._isSystemFontUsed) this.markForUpdateRenderData();
    this._isSystemFontUsed = !!value;
  }

  /** The size at which the text was last laid out: below `fontSize` if it had to shrink. */
  get actualFontSize(): number {
    return this.#layout?.fontSize ?? this.fontSize;
  }

  override markForUpdateRenderData(enable = true): void {
    if (!enable) return;
    this.#layout = null;
    this.#watch?.mark(Change.Size);
  }

  /**
   * Lays the text out now, so that the node's size can be read.
   *
   * @param force Measures it again even if nothing has changed.
   */
  updateRenderData(force = false): void {
    const ui = this.node && uiTransformOf(this.node);
    const old = this.#layout;
    if (!ui || (!force && old?.width === ui.width && old.height === ui.height)) return;
    const { width, height } = (this.#layout = layOutText(this, ui.width, ui.height));
    super.markForUpdateRenderData();
    ui.setContentSize(width, height);
  }

  override onEnable(): void {
    super.onEnable();
    this.#watch ??= labels().queue.watch(this.node, this);
    labels().enabled.add(this);
    this.node.on('size-changed', this.#followWidth, this);
  }

  override onDisable(): void {
    super.onDisable();
    this.#watch?.stop();
    this.#watch = null;
    labels().enabled.delete(this);
    this.node.off('size-changed', this.#followWidth, this);
  }

  override onDestroy(): void {
    super.onDestroy();
    this.#picture?.dispose();
  }

  /** @internal The colour is painted into the text, so that outlines and emoji keep their own. */
  override get __tint(): Readonly<Color> {
    return isBitmap(this) ? this._color : Color.WHITE;
  }

  /** @internal */
  override get __followsDensity(): boolean {
    return true;
  }

  /** @internal */
  override __build(density: number): Geometry2D {
    const out = scratchGeometry.clear();
    const ui = uiTransformOf(this.node);
    const layout = this.#layout;
    if (!ui || !layout || this.string === '' || this.fontSize === 0) return out;
    if (this._font?.__build) this._font.__build(out, this, layout, ui);
    else (this.#picture ??= new TextPicture(this)).build(out, layout, ui, density);
    return out;
  }

  /** A Widget or a Layout that has just set the width goes on to read the height. */
  #followWidth(): void {
    if (this.#layout && this.overflow === Overflow.RESIZE_HEIGHT) this.updateRenderData();
  }
}
