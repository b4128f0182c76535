import { _decorator, Asset, isValid, Rect, Size, Vec2 } from '@copra/core';
import { badValue, isStrict, perGame, refuse, wrongClass } from '@copra/core/internal';
import { ImageAsset } from './image-asset';
import type { ImageSource } from './image-asset';
import { assetEdits } from './revision';
import { Texture2D } from './texture-2d';

const { ccclass } = _decorator;

export interface ISpriteFrameInitInfo {
  texture?: Texture2D;
  rect?: Rect;
  originalSize?: Size;
  offset?: Vec2;
  borderTop?: number;
  borderBottom?: number;
  borderLeft?: number;
  borderRight?: number;
  isRotate?: boolean;
  isFlipUv?: boolean;
}

function badLengths(name: string, ...values: (number | undefined)[]): Error | null {
  if (values.every((value) => Number.isFinite(value) && (value as number) >= 0)) return null;
  return badValue(null, `SpriteFrame.${name}`, 'finite and not negative', values);
}

function findFault({ texture, rect, originalSize, offset }: ISpriteFrameInitInfo): Error | null {
  if (texture && !(texture instanceof Texture2D)) {
    return wrongClass(null, 'SpriteFrame.texture must be a Texture2D', texture);
  }
  if (offset && !Number.isFinite(offset.x + offset.y)) {
    return badValue(null, 'SpriteFrame.offset', 'finite', [offset.x, offset.y]);
  }
  return (
    (rect && badLengths('rect', rect.x, rect.y, rect.width, rect.height)) ??
    (originalSize && badLengths('originalSize', originalSize.width, originalSize.height)) ??
    null
  );
}

const shared = /* @__PURE__ */ perGame(() => ({ white: null as SpriteFrame | null }));

/** A region of a texture, for sprites to show. Its lengths are in the texture's pixels. */
@ccclass('cc.SpriteFrame')
export class SpriteFrame extends Asset {
  /** @internal Whether this is `SpriteFrame.white`. */
  _isPlain = false;
  /** How many of its pixels make one unit of a SpriteRenderer. */
  pixelsToUnit = 100;
  /** The point of it that a SpriteRenderer puts on its node: (0, 0) is the bottom left. */
  readonly pivot = new Vec2(0.5, 0.5);
  /** Cocos's switch for its dynamic atlas. Copra decides by itself, and an effect never sees an atlas. */
  packable = true;
  /** The uuid of the atlas that it belongs to, if it has one. */
  atlasUuid = '';
  private editedAt = 0;
  private source: Texture2D | null = null;
  private readonly region = new Rect();
  private hasRegion = false;
  private readonly untrimmed = new Size();
  private hasUntrimmed = false;
  private readonly shift = new Vec2();
  private readonly insets = { top: 0, bottom: 0, left: 0, right: 0 };
  private turned = false;
  private flipX = false;
  private flipY = false;

  /** For plain rectangles in the sprite's `color`. It leaves the node's size as it is. */
  static get white(): SpriteFrame {
    const state = shared();
    // A script that cleans up after its sprites may have destroyed it.
    if (isValid(state.white, true) && isValid(state.white?.texture, true))
      return state.white as SpriteFrame;
    const frame = SpriteFrame.createWithImage({
      _data: new Uint8Array(4).fill(255),
      width: 1,
      height: 1,
    });
    return (state.white = Object.assign(frame, { name: 'white', _isPlain: true }));
  }

  /** Makes a frame of a whole image, with a texture of its own. */
  static createWithImage(image: ImageSource | ImageAsset): SpriteFrame {
    return SpriteFrame.fromTexture(Texture2D.fromImage(image));
  }

  /** Makes a frame of a texture, or of a region of it. */
  static fromTexture(texture: Texture2D, rect?: Rect): SpriteFrame {
    const frame = new SpriteFrame();
    frame.reset({ texture, rect });
    return frame;
  }

  /** Null until one is given. */
  get texture(): Texture2D {
    return this.source as Texture2D;
  }
  set texture(texture: Texture2D) {
    // Scripts also assign an ImageAsset, which Cocos survives.
    const isImage = texture instanceof ImageAsset && !isStrict();
    this.reset({ texture: isImage ? Texture2D.fromImage(texture) : texture });
  }

  /**
   * The region, from the texture's top left; until it is set, the whole texture. Its width and
   * height are those of the upright picture, even if that is stored `rotated`.
   */
  get rect(): Rect {
    if (!this.hasRegion) this.region.set(0, 0, this.source?.width ?? 0, this.source?.height ?? 0);
    return this.region;
  }
  set rect(rect: Readonly<Rect>) {
    this.reset({ rect: rect as Rect });
  }

  /** The picture's size before its transparent margins were trimmed; by default, that of `rect`. */
  get originalSize(): Size {
    if (!this.hasUntrimmed) this.untrimmed.set(this.rect.width, this.rect.height);
    return this.untrimmed;
  }
  set originalSize(originalSize: Readonly<Size>) {
    this.reset({ originalSize: originalSize as Size });
  }

  /** From the centre of the untrimmed picture to that of the trimmed one, with y upward. */
  get offset(): Vec2 {
    return this.shift;
  }
  set offset(offset: Readonly<Vec2>) {
    this.reset({ offset: offset as Vec2 });
  }

  /** Whether the picture is stored a quarter turn clockwise, as atlas packers do. */
  get rotated(): boolean {
    return this.turned;
  }
  set rotated(isRotate: boolean) {
    this.reset({ isRotate });
  }

  get flipUVX(): boolean {
    return this.flipX;
  }
  set flipUVX(flip: boolean) {
    this.flipX = flip;
    this.reset();
  }

  get flipUVY(): boolean {
    return this.flipY;
  }
  set flipUVY(isFlipUv: boolean) {
    this.reset({ isFlipUv });
  }

  /** The four insets mark the border that a sliced or tiled sprite does not stretch. */
  get insetTop(): number {
    return this.insets.top;
  }
  set insetTop(borderTop: number) {
    this.reset({ borderTop });
  }

  get insetBottom(): number {
    return this.insets.bottom;
  }
  set insetBottom(borderBottom: number) {
    this.reset({ borderBottom });
  }

  get insetLeft(): number {
    return this.insets.left;
  }
  set insetLeft(borderLeft: number) {
    this.reset({ borderLeft });
  }

  get insetRight(): number {
    return this.insets.right;
  }
  set insetRight(borderRight: number) {
    this.reset({ borderRight });
  }

  /** The width of the whole texture. */
  get width(): number {
    return this.source?.width ?? 0;
  }

  /** The height of the whole texture. */
  get height(): number {
    return this.source?.height ?? 0;
  }

  /** u and v of the bottom left, bottom right, top left and top right corners, as a new list. */
  get uv(): number[] {
    return [0, 1, 2, 3].flatMap((i) => [this._uAt(i & 1, i >> 1), this._vAt(i & 1, i >> 1)]);
  }

  textureLoaded(): boolean {
    return this.source !== null;
  }

  isRotated(): boolean {
    return this.turned;
  }

  setRotated(rotated: boolean): void {
    this.rotated = rotated;
  }

  getRect(out = new Rect()): Rect {
    return out.set(this.rect);
  }

  setRect(rect: Rect): void {
    this.rect = rect;
  }

  getOriginalSize(out = new Size()): Size {
    return out.set(this.originalSize);
  }

  setOriginalSize(size: Size): void {
    this.originalSize = size;
  }

  getOffset(out = new Vec2()): Vec2 {
    return out.set(this.shift);
  }

  setOffset(offset: Vec2): void {
    this.offset = offset;
  }

  /** Whether the region lies inside `texture`. */
  checkRect(texture: Texture2D): boolean {
    const { x, y, width, height } = this.rect;
    const [across, down] = this.turned ? [height, width] : [width, height];
    return x + across <= texture.width && y + down <= texture.height;
  }

  /**
   * Sets several properties at once.
   *
   * @param clearData Returns all but the texture to their defaults first.
   */
  reset(info: ISpriteFrameInitInfo = {}, clearData = false): void {
    const { texture, rect, originalSize, offset } = info;
    const kept = clearData ? null : this.insets;
    const top = info.borderTop ?? kept?.top ?? 0;
    const bottom = info.borderBottom ?? kept?.bottom ?? 0;
    const left = info.borderLeft ?? kept?.left ?? 0;
    const right = info.borderRight ?? kept?.right ?? 0;
    const fault = findFault(info) ?? badLengths('insets', top, bottom, left, right);
    if (fault) return refuse(fault);

    if (clearData)
      this.hasRegion = this.hasUntrimmed = this.turned = this.flipX = this.flipY = false;
    if (texture !== undefined) this.source = texture;
    if (rect) this.region.set(rect);
    if (originalSize) this.untrimmed.set(originalSize);
    if (offset || clearData) this.shift.set(offset ?? Vec2.ZERO);
    this.hasRegion ||= !!rect;
    this.hasUntrimmed ||= !!originalSize;
    this.turned = info.isRotate ?? this.turned;
    this.flipY = info.isFlipUv ?? this.flipY;
    Object.assign(this.insets, { top, bottom, left, right });
    this.editedAt = ++assetEdits.count;
  }

  /** A frame like this one, of the same texture. */
  clone(): SpriteFrame {
    const copy = new SpriteFrame(this.name);
    copy.reset({
      texture: this.texture,
      rect: this.hasRegion ? this.region : undefined,
      originalSize: this.hasUntrimmed ? this.untrimmed : undefined,
      offset: this.shift,
      isRotate: this.turned,
      isFlipUv: this.flipY,
    });
    Object.assign(copy.insets, this.insets);
    copy.flipX = this.flipX;
    copy.pixelsToUnit = this.pixelsToUnit;
    copy.pivot.set(this.pivot);
    copy._isPlain = this._isPlain;
    return copy;
  }

  /** @internal The texture's u at a point of the frame, given as shares from its bottom left. */
  _uAt(x: number, y: number): number {
    const { rect } = this;
    return (rect.x + (this.turned ? this.upTo(y) : this.acrossTo(x))) / this.width;
  }

  /** @internal */
  _vAt(x: number, y: number): number {
    const { rect } = this;
    return (rect.y + (this.turned ? this.acrossTo(x) : rect.height - this.upTo(y))) / this.height;
  }

  /** @internal */
  __editedSince(count: number): boolean {
    return this.editedAt > count || (this.source !== null && this.source._editedAt > count);
  }

  /** @internal The texture may be shared, so it lives on. */
  override _onPreDestroy(): void {
    this.source = null;
    this.reset();
  }

  private acrossTo(x: number): number {
    return (this.flipX ? 1 - x : x) * this.region.width;
  }

  private upTo(y: number): number {
    return (this.flipY ? 1 - y : y) * this.region.height;
  }
}
