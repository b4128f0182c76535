import { _decorator, Color, Vec2 } from '@copra/core';
import { badValue, Change, uiTransformOf } from '@copra/core/internal';
import type { Watch } from '@copra/core/internal';
import { checkColor, checkFinite, checkRange, checkMember, checkPoint } from '../../checks';
import { scratchGeometry } from '../geometry-2d';
import type { Geometry2D } from '../geometry-2d';
import { UIRenderer } from '../ui-renderer';
import { labels } from './label-queue';
import { layOutText } from './text-layout';
import type { TextLayout } from './text-layout';
import { TextPicture } from './text-picture';
import { HorizontalTextAlignment, Overflow, VerticalTextAlignment } from './text-style';

const { ccclass, property } = _decorator;

/**
 * Shows text, in its `color`. It lays the text out and sizes its node before the next frame is
 * drawn, or at once in `updateRenderData`. Headless, the widths of characters are estimated.
 */
@ccclass('cc.Label')
export class Label extends UIRenderer {
  static readonly HorizontalAlign = HorizontalTextAlignment;
  static readonly VerticalAlign = VerticalTextAlignment;
  static readonly Overflow = Overflow;

  @property private _string = 'label';
  @property private _fontSize = 40;
  @property private _lineHeight = 40;
  @property private _spacingX = 0;
  @property private _fontFamily = 'Arial';
  @property private _horizontalAlign = HorizontalTextAlignment.CENTER;
  @property private _verticalAlign = VerticalTextAlignment.CENTER;
  @property private _overflow = Overflow.NONE;
  @property private _enableWrapText = true;
  @property private _isBold = false;
  @property private _isItalic = false;
  @property private _isUnderline = false;
  @property private _underlineHeight = 2;
  @property private _enableOutline = false;
  @property private _outlineColor = new Color(0, 0, 0, 255);
  @property private _outlineWidth = 2;
  @property private _enableShadow = false;
  @property private _shadowColor = new Color(0, 0, 0, 255);
  @property private _shadowOffset = new Vec2(2, 2);
  @property private _shadowBlur = 2;
  /** Null while it is out of date. */
  private textLayout: TextLayout | null = null;
  private layoutWatch: Watch | null = null;
  private readonly textPicture = new TextPicture();

  /** Plain text, in which a newline starts a line. Other values are converted; null is empty. */
  get string(): string {
    return this._string;
  }
  set string(value: string) {
    this._string = this._noteChange(this._string, String(value ?? ''));
  }

  /** The size at which the text was last laid out: below `fontSize` if it had to shrink. */
  get actualFontSize(): number {
    return this.textLayout?.fontSize ?? this._fontSize;
  }

  /** In the node's units. */
  get fontSize(): number {
    return this._fontSize;
  }
  set fontSize(value: number) {
    this._fontSize = this._noteChange(this._fontSize, checkRange(this, 'fontSize', value));
  }

  /** From one baseline to the next. It does not follow `fontSize`, unless it is 0. */
  get lineHeight(): number {
    return this._lineHeight;
  }
  set lineHeight(value: number) {
    this._lineHeight = this._noteChange(this._lineHeight, checkRange(this, 'lineHeight', value));
  }

  /** Extra room after each character. */
  get spacingX(): number {
    return this._spacingX;
  }
  set spacingX(value: number) {
    this._spacingX = this._noteChange(this._spacingX, checkFinite(this, 'spacingX', value));
  }

  /** A font's name, or several with commas. The label is redrawn when a web font arrives. */
  get fontFamily(): string {
    return this._fontFamily;
  }
  set fontFamily(value: string) {
    this._fontFamily = this._noteChange(this._fontFamily, String(value));
  }

  /** Always true: there are no font assets, and `fontFamily` names the font. False is refused. */
  get useSystemFont(): boolean {
    return true;
  }
  set useSystemFont(value: boolean) {
    if (value) return;
    const fix = 'Load the font with CSS or FontFace, and set fontFamily to its name.';
    throw badValue(this.node, 'Label.useSystemFont', 'true', value, fix);
  }

  get horizontalAlign(): HorizontalTextAlignment {
    return this._horizontalAlign;
  }
  set horizontalAlign(value: HorizontalTextAlignment) {
    this._horizontalAlign = this._noteChange(
      this._horizontalAlign,
      checkMember(this, 'horizontalAlign', HorizontalTextAlignment, value),
    );
  }

  get verticalAlign(): VerticalTextAlignment {
    return this._verticalAlign;
  }
  set verticalAlign(value: VerticalTextAlignment) {
    this._verticalAlign = this._noteChange(
      this._verticalAlign,
      checkMember(this, 'verticalAlign', VerticalTextAlignment, value),
    );
  }

  /** The default, `NONE`, resizes the node to the text. */
  get overflow(): Overflow {
    return this._overflow;
  }
  set overflow(value: Overflow) {
    this._overflow = this._noteChange(
      this._overflow,
      checkMember(this, 'overflow', Overflow, value),
    );
  }

  /** Whether lines wrap when `overflow` is `CLAMP` or `SHRINK`. */
  get enableWrapText(): boolean {
    return this._enableWrapText;
  }
  set enableWrapText(value: boolean) {
    this._enableWrapText = this._noteChange(this._enableWrapText, value);
  }

  get isBold(): boolean {
    return this._isBold;
  }
  set isBold(value: boolean) {
    this._isBold = this._noteChange(this._isBold, value);
  }

  get isItalic(): boolean {
    return this._isItalic;
  }
  set isItalic(value: boolean) {
    this._isItalic = this._noteChange(this._isItalic, value);
  }

  get isUnderline(): boolean {
    return this._isUnderline;
  }
  set isUnderline(value: boolean) {
    this._isUnderline = this._noteChange(this._isUnderline, value);
  }

  get underlineHeight(): number {
    return this._underlineHeight;
  }
  set underlineHeight(value: number) {
    this._underlineHeight = this._noteChange(
      this._underlineHeight,
      checkRange(this, 'underlineHeight', value),
    );
  }

  get enableOutline(): boolean {
    return this._enableOutline;
  }
  set enableOutline(value: boolean) {
    this._enableOutline = this._noteChange(this._enableOutline, value);
  }

  get outlineColor(): Color {
    return this._outlineColor;
  }
  set outlineColor(value: Readonly<Color>) {
    this._outlineColor.set(checkColor(this, 'outlineColor', value));
    this.markForUpdateRenderData();
  }

  /** How far the outline reaches beyond the glyphs. */
  get outlineWidth(): number {
    return this._outlineWidth;
  }
  set outlineWidth(value: number) {
    this._outlineWidth = this._noteChange(
      this._outlineWidth,
      checkRange(this, 'outlineWidth', value),
    );
  }

  get enableShadow(): boolean {
    return this._enableShadow;
  }
  set enableShadow(value: boolean) {
    this._enableShadow = this._noteChange(this._enableShadow, value);
  }

  get shadowColor(): Color {
    return this._shadowColor;
  }
  set shadowColor(value: Readonly<Color>) {
    this._shadowColor.set(checkColor(this, 'shadowColor', value));
    this.markForUpdateRenderData();
  }

  /** With y upward. */
  get shadowOffset(): Vec2 {
    return this._shadowOffset;
  }
  set shadowOffset(value: Readonly<Vec2>) {
    this._shadowOffset.set(checkPoint(this, 'shadowOffset', value));
    this.markForUpdateRenderData();
  }

  get shadowBlur(): number {
    return this._shadowBlur;
  }
  set shadowBlur(value: number) {
    this._shadowBlur = this._noteChange(this._shadowBlur, checkRange(this, 'shadowBlur', value));
  }

  override markForUpdateRenderData(enable = true): void {
    if (!enable) return;
    this.textLayout = null;
    this.layoutWatch?.mark(Change.Size);
  }

  /**
   * Lays the text out now, so that the node's size can be read.
   *
   * @param force Measures it again even if nothing has changed.
   */
  updateRenderData(force = false): void {
    const ui = uiTransformOf(this.node);
    const old = this.textLayout;
    if (!ui || (!force && old?.width === ui.width && old.height === ui.height)) return;
    const { width, height } = (this.textLayout = layOutText(this, ui.width, ui.height));
    super.markForUpdateRenderData();
    ui.setContentSize(width, height);
  }

  override onEnable(): void {
    super.onEnable();
    this.layoutWatch ??= labels().queue.watch(this.node, this);
    labels().enabled.add(this);
    this.node.on('size-changed', this.followWidth, this);
  }

  override onDisable(): void {
    super.onDisable();
    this.layoutWatch?.stop();
    this.layoutWatch = null;
    labels().enabled.delete(this);
    this.node.off('size-changed', this.followWidth, this);
  }

  override onDestroy(): void {
    super.onDestroy();
    this.textPicture.dispose();
  }

  /** @internal The colour is painted into the text, so that outlines and emoji keep their own. */
  override get _tint(): Readonly<Color> {
    return Color.WHITE;
  }

  /** @internal */
  override get _followsDensity(): boolean {
    return true;
  }

  /** @internal */
  override _build(density: number): Geometry2D {
    const out = scratchGeometry.clear();
    const ui = uiTransformOf(this.node);
    if (ui && this.textLayout && this._string !== '' && this._fontSize > 0) {
      this.textPicture.build(out, this, this.textLayout, ui, density);
    }
    return out;
  }

  /** A Widget or a Layout that has just set the width goes on to read the height. */
  private followWidth(): void {
    if (this.textLayout && this._overflow === Overflow.RESIZE_HEIGHT) this.updateRenderData();
  }
}
