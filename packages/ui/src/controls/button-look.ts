import { Color, Vec3 } from '@copra/core';
import type { Node } from '@copra/core';
import { Sprite, UIRenderer } from '@copra/render';
import type { Button } from './button';

/** How a button shows its state. */
export enum Transition {
  NONE,
  /** Tints the target's Sprite or Label. */
  COLOR,
  /** Swaps the frame of the target's Sprite. */
  SPRITE,
  /** Zooms the target while the button is held. */
  SCALE,
}

export type ButtonState = 'normal' | 'hover' | 'pressed' | 'disabled';

const COLORS = {
  normal: 'normalColor',
  hover: 'hoverColor',
  pressed: 'pressedColor',
  disabled: 'disabledColor',
} as const;

const blend = /* @__PURE__ */ new Color();

/** Plays a button's transition on its target. */
export class ButtonLook {
  /** Whether `advance` has anything to do. */
  playing = false;
  private elapsed = 0;
  private state: ButtonState = 'normal';
  private transition = Transition.NONE;
  private target: Node | null = null;
  private renderer: UIRenderer | null = null;
  private readonly fromColor = new Color();
  private zoom = 1;
  private fromZoom = 1;
  private readonly restScale = new Vec3();
  /** The scale that the zoom last wrote. Any other was set by a script, and is the new rest. */
  private readonly zoomedScale = new Vec3();

  constructor(private readonly button: Button) {}

  /** Moves to the look of `state`, over the button's `duration` unless `atOnce`. */
  show(state: ButtonState, atOnce: boolean): void {
    const { target, transition } = this.button;
    if (target !== this.target || transition !== this.transition) {
      this.play('normal', true);
      this.target = target;
      this.transition = transition;
    } else if (state === this.state && !atOnce) {
      return;
    }
    this.play(state, atOnce || state === 'disabled' || this.state === 'disabled');
  }

  advance(dt: number): void {
    const { button, renderer, state, target } = this;
    this.elapsed += dt;
    const progress = this.elapsed < button.duration ? this.elapsed / button.duration : 1;
    this.playing = progress < 1;
    if (this.transition === Transition.COLOR && renderer?.isValid) {
      const to = button[COLORS[state]];
      renderer.color = progress < 1 ? Color.lerp(blend, this.fromColor, to, progress) : to;
    } else if (this.transition === Transition.SCALE && target?.isValid) {
      const to = state === 'pressed' ? button.zoomScale : 1;
      this.setZoom(target, progress < 1 ? this.fromZoom + (to - this.fromZoom) * progress : to);
    }
  }

  private play(state: ButtonState, atOnce: boolean): void {
    const { target, transition } = this;
    this.state = state;
    this.playing = false;
    if (!target?.isValid || transition === Transition.NONE) return;
    if (transition === Transition.SPRITE) return this.swapFrame(target.getComponent(Sprite));
    this.renderer = transition === Transition.COLOR ? target.getComponent(UIRenderer) : null;
    if (this.renderer) this.fromColor.set(this.renderer.color);
    this.fromZoom = this.zoom;
    this.elapsed = 0;
    this.playing = true;
    if (atOnce) this.advance(Infinity);
  }

  private swapFrame(sprite: Sprite | null): void {
    if (!sprite) return;
    const { button, state } = this;
    const frame = button[`${state}Sprite`];
    // Without a frame to come back to, the button would keep this state's for ever.
    if (frame) button.normalSprite ??= sprite.spriteFrame;
    sprite.spriteFrame = frame ?? button.normalSprite ?? sprite.spriteFrame;
  }

  private setZoom(target: Node, zoom: number): void {
    const { restScale, zoomedScale } = this;
    if (zoom === this.zoom) return;
    if (this.zoom === 1 || !zoomedScale.strictEquals(target.scale)) restScale.set(target.scale);
    this.zoom = zoom;
    target.setScale(zoomedScale.set(restScale.x * zoom, restScale.y * zoom, restScale.z));
  }
}
