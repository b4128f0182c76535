import { _decorator, clamp01, Component } from '@copra/core';
import type { Node } from '@copra/core';
import {
  field,
  fieldChanged,
  flag,
  isCocosProject,
  number,
  oneOf,
  optional,
  pathOf,
  warnOnce,
} from '@copra/core/internal';
import { Sprite } from '@copra/render';
import { X, Y } from '../parts/axis';
import type { Axis } from '../parts/axis';
import { nodeOf, share } from '../parts/fields';

export enum ProgressBarMode {
  /** Sets the bar's width. */
  HORIZONTAL,
  /** Sets the bar's height. */
  VERTICAL,
  /** Sets the `fillRange` of a Sprite of type `FILLED`. */
  FILLED,
}

const axisOf = (mode: ProgressBarMode): Axis => (mode === ProgressBarMode.VERTICAL ? Y : X);

/** Shows a share by the length of a Sprite. Every property takes effect as it is assigned. */
@_decorator.ccclass('cc.ProgressBar')
export class ProgressBar extends Component {
  static readonly Mode = ProgressBarMode;

  /** The bar, at its full size. Assigning it, or `mode`, measures `totalLength` again. */
  @field(optional(Sprite, 'Sprite')) barSprite: Sprite | null = null;
  @field(oneOf(ProgressBarMode)) mode = ProgressBarMode.HORIZONTAL;
  /** The bar's width, height or `fillRange` at a progress of 1. */
  @field(number({ min: 0, keeps: true })) totalLength = 1;
  /** From 0 to 1. A value beyond is kept, and shown as empty or full. */
  @field(share) progress = 0.1;
  /** Grows from the right, from the top, or the other way round. */
  @field(flag) reverse = false;

  /** A saved bar may be longer than its progress. */
  protected override onLoad(): void {
    this.#show();
  }

  /** @internal */
  [fieldChanged](key: string, previous: unknown): void {
    const sprite = this.barSprite;
    const bar = nodeOf(sprite);
    if (!sprite || !bar) return;
    if (key === 'mode') this.#fill(sprite, previous as ProgressBarMode, this.totalLength);
    if (key === 'barSprite') this.#adopt(bar);
    if (key === 'mode' || key === 'barSprite') this.#measure(sprite);
    this.#show();
  }

  /** A child that is anchored at its start and was never placed begins where the track does. */
  #adopt(bar: Node): void {
    const axis = axisOf(this.mode);
    if (this.mode === ProgressBarMode.FILLED || bar.parent !== this.node) return;
    if (axis.anchor(bar) === 0 && axis.position(bar) === 0) axis.move(bar, axis.lowEdge(this.node));
  }

  #measure(sprite: Sprite): void {
    this.totalLength =
      this.mode === ProgressBarMode.FILLED
        ? Math.abs(sprite.fillRange) || 1
        : Math.abs(axisOf(this.mode).size(sprite.node));
  }

  #show(): void {
    const { barSprite, mode, totalLength } = this;
    const bar = nodeOf(barSprite);
    if (!barSprite || !bar) return;
    if (mode !== ProgressBarMode.FILLED) {
      // Cocos does not resize a filled Sprite, whose `fillRange` the project's scripts may drive.
      if (barSprite.type === Sprite.Type.FILLED && isCocosProject()) return;
      this.#anchorAtStart(bar, axisOf(mode));
    } else if (barSprite.type !== Sprite.Type.FILLED) {
      warnOnce(`${pathOf(bar)}: a FILLED ProgressBar needs its Sprite's type to be FILLED.`);
    }
    this.#fill(barSprite, mode, totalLength * clamp01(this.progress));
  }

  /** Moves the anchor to the end that stays, and the node with it, so the full bar stays put. */
  #anchorAtStart(bar: Node, axis: Axis): void {
    const anchor = this.reverse ? 1 : 0;
    const shift = (anchor - axis.anchor(bar)) * this.totalLength * axis.scale(bar);
    axis.move(bar, axis.position(bar) + shift);
    bar[axis.pick('anchorX', 'anchorY')] = anchor;
  }

  #fill(sprite: Sprite, mode: ProgressBarMode, length: number): void {
    if (mode !== ProgressBarMode.FILLED) axisOf(mode).resize(sprite.node, length);
    else sprite.fillRange = Math.min(length, 1) * (this.reverse ? -1 : 1);
  }
}
