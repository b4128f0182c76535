import { _decorator, Vec2 } from '@copra/core';
import {
  field,
  flag,
  number,
  oneOf,
  optional,
  pathOf,
  refuse,
  uiTransformOf,
  vec2,
} from '@copra/core/internal';
import { SpriteAtlas } from '../../assets/sprite-atlas';
import { SpriteFrame } from '../../assets/sprite-frame';
import { scratchGeometry } from './geometry-2d';
import type { Geometry2D } from './geometry-2d';
import { SpriteShapes } from './sprite-shapes';
import { UIRenderer } from './ui-renderer';

const { ccclass } = _decorator;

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

const share = /* @__PURE__ */ number({ min: -1, max: 1, clamps: true });

function resizeNode({ node, spriteFrame: frame, sizeMode }: Sprite): void {
  if (!frame || frame._isPlain || sizeMode === SizeMode.CUSTOM || !node) return;
  const { width, height } = sizeMode === SizeMode.RAW ? frame.originalSize : frame.rect;
  // A frame that still waits for its image would shrink the node to nothing.
  if (width * height > 0) uiTransformOf(node)?.setContentSize(width, height);
}

function showFrame(sprite: Sprite): void {
  sprite.markForUpdateRenderData();
  resizeNode(sprite);
}

/** Shows a SpriteFrame in its node's rectangle. */
@ccclass('cc.Sprite')
export class Sprite extends UIRenderer {
  static readonly Type = SpriteType;
  static readonly FillType = FillType;
  static readonly SizeMode = SizeMode;
  /** Scripts listen for it, but only Cocos's editor sends it. */
  static readonly EventType = { SPRITE_FRAME_CHANGED: 'spriteframe-changed' };

  /** Null shows nothing. A new frame resizes the node, unless `sizeMode` is `CUSTOM`. */
  @field(optional(SpriteFrame, 'SpriteFrame'), { changed: showFrame })
  spriteFrame: SpriteFrame | null = null;
  /** Where `changeSpriteFrameFromAtlas` finds its frames. */
  @field(optional(SpriteAtlas, 'SpriteAtlas'), { savedAs: '_atlas' })
  spriteAtlas: SpriteAtlas | null = null;
  @field(oneOf(SpriteType)) type = SpriteType.SIMPLE;
  /** How the node is sized when the frame, or this, changes. */
  @field(oneOf(SizeMode), { changed: resizeNode }) sizeMode = SizeMode.TRIMMED;
  @field(oneOf(FillType)) fillType = FillType.HORIZONTAL;
  /** What a radial fill turns about: (0, 0) is the bottom left and (1, 1) the top right. */
  @field(vec2) fillCenter = new Vec2();
  /** A share of the width or height, or of a turn counterclockwise from the right. From -1 to 1. */
  @field(share) fillStart = 0;
  /** How much shows from `fillStart` on, from -1 to 1. A negative range runs backwards. */
  @field(share) fillRange = 0;
  /** False makes a simple sprite leave room for the margins that were trimmed off its frame. */
  @field(flag, { savedAs: '_isTrimmedMode' }) trim = true;
  @field(flag, { savedAs: '_useGrayscale' }) grayscale = false;

  declare private _spriteFrame: SpriteFrame | null;
  declare private _type: SpriteType;
  declare private _isTrimmedMode: boolean;
  declare private _useGrayscale: boolean;

  /** Shows the frame of this name in `spriteAtlas`, or nothing if the atlas has no such frame. */
  changeSpriteFrameFromAtlas(name: string): void {
    if (this.spriteAtlas) this.spriteFrame = this.spriteAtlas.getSpriteFrame(name);
    else
      refuse(
        new Error(
          `${pathOf(this.node)}: set Sprite.spriteAtlas before changeSpriteFrameFromAtlas.`,
        ),
      );
  }

  /** @internal */
  __editedSince(count: number): boolean {
    return this._spriteFrame !== null && this._spriteFrame.__editedSince(count);
  }

  /** @internal */
  override __build(): Geometry2D {
    const out = scratchGeometry.clear();
    const frame = this._spriteFrame;
    const ui = uiTransformOf(this.node);
    if (!frame || !ui || ui.width * ui.height * frame.rect.width * frame.rect.height === 0)
      return out;
    if (frame.width * frame.height === 0) return out;
    out.picture = frame._isPlain ? null : frame.texture._picture;
    out.grayscale = this._useGrayscale;
    shapes.begin(out, frame, ui);
    if (this._type === SpriteType.FILLED) {
      const start = this.fillStart + Math.min(0, this.fillRange);
      const range = Math.abs(this.fillRange);
      if (this.fillType === FillType.RADIAL) shapes.radial(this.fillCenter, start, range);
      else shapes.bar(this.fillType === FillType.VERTICAL, start, range);
    } else if (this._type === SpriteType.SIMPLE || frame._isPlain) {
      shapes.simple(this._isTrimmedMode);
    } else {
      shapes.bordered(this._type === SpriteType.TILED);
    }
    return out;
  }
}
