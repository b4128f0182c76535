import { _decorator, clamp, Vec2 } from '@copra/core';
import { uiTransformOf, wrongClass } from '@copra/core/internal';
import { SpriteFrame } from '../../assets/sprite-frame';
import { checkFinite, checkMember, checkPoint } from '../checks';
import { scratchGeometry } from './geometry-2d';
import type { Geometry2D } from './geometry-2d';
import { SpriteShapes } from './sprite-shapes';
import { UIRenderer } from './ui-renderer';

const { ccclass, property } = _decorator;

export enum SpriteType {
  /** Stretches the frame over the node. */
  SIMPLE = 0,
  /** Stretches all but the border that the frame's insets mark. */
  SLICED = 1,
  /** Repeats all but that border, from the bottom left. */
  TILED = 2,
  /** Shows a part, as `fillType`, `fillStart` and `fillRange` say. */
  FILLED = 3,
}

export enum FillType {
  HORIZONTAL = 0,
  VERTICAL = 1,
  RADIAL = 2,
}

export enum SizeMode {
  /** Leaves the node's size alone. */
  CUSTOM = 0,
  /** Gives the node the size of the frame's `rect`. */
  TRIMMED = 1,
  /** Gives the node the frame's `originalSize`. */
  RAW = 2,
}

const shapes = /* @__PURE__ */ new SpriteShapes();

/** Shows a SpriteFrame in its node's rectangle. */
@ccclass('cc.Sprite')
export class Sprite extends UIRenderer {
  static readonly Type = SpriteType;
  static readonly FillType = FillType;
  static readonly SizeMode = SizeMode;

  @property(SpriteFrame) private _spriteFrame: SpriteFrame | null = null;
  @property private _type = SpriteType.SIMPLE;
  @property private _sizeMode = SizeMode.TRIMMED;
  @property private _fillType = FillType.HORIZONTAL;
  @property private _fillCenter = new Vec2();
  @property private _fillStart = 0;
  @property private _fillRange = 0;
  @property private _isTrimmedMode = true;
  @property private _useGrayscale = false;

  /** Null shows nothing. A new frame resizes the node, unless `sizeMode` is `CUSTOM`. */
  get spriteFrame(): SpriteFrame | null {
    return this._spriteFrame;
  }
  set spriteFrame(frame: SpriteFrame | null) {
    if (frame && !(frame instanceof SpriteFrame)) {
      throw wrongClass(this.node, 'Sprite.spriteFrame must be a SpriteFrame', frame);
    }
    if (frame === this._spriteFrame) return;
    this._spriteFrame = frame ?? null;
    this.markForUpdateRenderData();
    this.resizeNode();
  }

  get type(): SpriteType {
    return this._type;
  }
  set type(value: SpriteType) {
    this._type = this._noteChange(this._type, checkMember(this, 'type', SpriteType, value));
  }

  /** How the node is sized when the frame, or this, changes. The default is `TRIMMED`. */
  get sizeMode(): SizeMode {
    return this._sizeMode;
  }
  set sizeMode(value: SizeMode) {
    if (value === this._sizeMode) return;
    this._sizeMode = checkMember(this, 'sizeMode', SizeMode, value);
    this.resizeNode();
  }

  get fillType(): FillType {
    return this._fillType;
  }
  set fillType(value: FillType) {
    this._fillType = this._noteChange(
      this._fillType,
      checkMember(this, 'fillType', FillType, value),
    );
  }

  /** What a radial fill turns about: (0, 0) is the bottom left and (1, 1) the top right. */
  get fillCenter(): Vec2 {
    return this._fillCenter;
  }
  set fillCenter(value: Readonly<Vec2>) {
    this._fillCenter.set(checkPoint(this, 'fillCenter', value));
    this.markForUpdateRenderData();
  }

  /** A share of the width or height, or of a turn anticlockwise from the right. From -1 to 1. */
  get fillStart(): number {
    return this._fillStart;
  }
  set fillStart(value: number) {
    this._fillStart = this._noteChange(
      this._fillStart,
      clamp(checkFinite(this, 'fillStart', value), -1, 1),
    );
  }

  /** How much shows from `fillStart` on, from -1 to 1. A negative range runs backwards. */
  get fillRange(): number {
    return this._fillRange;
  }
  set fillRange(value: number) {
    this._fillRange = this._noteChange(
      this._fillRange,
      clamp(checkFinite(this, 'fillRange', value), -1, 1),
    );
  }

  /** False makes a simple sprite leave room for the margins that were trimmed off its frame. */
  get trim(): boolean {
    return this._isTrimmedMode;
  }
  set trim(value: boolean) {
    this._isTrimmedMode = this._noteChange(this._isTrimmedMode, value);
  }

  get grayscale(): boolean {
    return this._useGrayscale;
  }
  set grayscale(value: boolean) {
    this._useGrayscale = this._noteChange(this._useGrayscale, value);
  }

  /** @internal */
  _editedSince(count: number): boolean {
    return this._spriteFrame !== null && this._spriteFrame._editedSince(count);
  }

  /** @internal */
  override _build(): Geometry2D {
    const out = scratchGeometry.clear();
    const frame = this._spriteFrame;
    const ui = uiTransformOf(this.node);
    if (!frame || !ui || ui.width * ui.height * frame.rect.width * frame.rect.height === 0)
      return out;
    if (frame.width * frame.height === 0) return out;
    out.texture = frame._isPlain ? null : frame.texture._forSprites();
    out.grayscale = this._useGrayscale;
    shapes.begin(out, frame, ui);
    if (this._type === SpriteType.FILLED) {
      const start = this._fillStart + Math.min(0, this._fillRange);
      const range = Math.abs(this._fillRange);
      if (this._fillType === FillType.RADIAL) shapes.radial(this._fillCenter, start, range);
      else shapes.bar(this._fillType === FillType.VERTICAL, start, range);
    } else if (this._type === SpriteType.SIMPLE || frame._isPlain) {
      shapes.simple(this._isTrimmedMode);
    } else {
      shapes.bordered(this._type === SpriteType.TILED);
    }
    return out;
  }

  private resizeNode(): void {
    const frame = this._spriteFrame;
    if (!frame || frame._isPlain || this._sizeMode === SizeMode.CUSTOM || !this.node) return;
    const { width, height } = this._sizeMode === SizeMode.RAW ? frame.originalSize : frame.rect;
    // A frame that still waits for its image would shrink the node to nothing.
    if (width * height > 0) uiTransformOf(this.node)?.setContentSize(width, height);
  }
}
