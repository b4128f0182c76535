import { Color, Vec3 } from '@copra/core';
import type { Node, Vec2 } from '@copra/core';
import {
  addSystem,
  List,
  passesClips,
  perGame,
  toWorld,
  uiTransformOf,
} from '@copra/core/internal';
import { Sprite, SpriteFrame, UIRenderer } from '@copra/render';
import { pointIn } from '../parts/control-touch';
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
const point = /* @__PURE__ */ new Vec3();

/** The transitions in progress. They go on while the director is paused, as input does. */
const transitions = /* @__PURE__ */ perGame(() => {
  const looks = new List<ButtonLook>();
  const arrange = (dt: number): void => {
    let kept = 0;
    for (let i = 0; i < looks.length; i++) {
      const look = looks.at(i);
      if (look.playing) look.advance(dt);
      if ((look.listed = look.playing)) looks.set(kept++, look);
    }
    looks.truncate(kept);
  };
  addSystem({ arrange }, -2);
  return looks;
});

/** A saved button may name another kind of asset, or one that has been released. */
function usable(frame: unknown): SpriteFrame | null {
  return frame instanceof SpriteFrame && frame.isValid ? frame : null;
}

/** The scale at rest along one axis, given what the zoom last wrote there and what is there now. */
function restOf(rest: number, written: number, found: number): number {
  if (found === written) return rest;
  return found === -written ? -rest : found;
}

/** Plays a button's transition on its target. */
export class ButtonLook {
  /** Whether `advance` has anything to do. */
  playing = false;
  /** Whether it is among the transitions in progress. */
  listed = false;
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

  get shrinks(): boolean {
    return this.zoom < 1;
  }

  /** Takes the target's present look for the normal one. */
  adopt(): void {
    this.target = this.button.target;
    this.transition = this.button.transition;
  }

  /** Whether a point in canvas pixels is on a node, as large as that was before the zoom. */
  covers(node: Node, location: Readonly<Vec2>): boolean {
    const { target, zoom } = this;
    const ui = uiTransformOf(node);
    if (!ui) return false;
    if (zoom === 1 || !target || !node.isChildOf(target)) return ui.hitTest(location);
    pointIn(target, location, point).multiplyScalar(zoom);
    if (!passesClips(node, toWorld(target, point, point))) return false;
    const { x, y } = node.inverseTransformPoint(point, point);
    const offCentre = (share: number): number => Math.abs(share - 0.5);
    return (
      offCentre(x / ui.width + ui.anchorX) <= 0.5 && offCentre(y / ui.height + ui.anchorY) <= 0.5
    );
  }

  /** Runs scripts with the target at its own scale, so that they do not build on the zoom. */
  withoutZoom(run: () => void): void {
    const { target, zoom } = this;
    if (zoom === 1 || !target?.isValid) return run();
    this.setZoom(target, 1);
    run();
    if (this.playing && this.target === target && target.isValid) this.setZoom(target, zoom);
  }

  finish(): void {
    if (this.playing) this.advance(Infinity);
  }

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
    if (atOnce) return this.finish();
    if (!this.listed) transitions().push(this);
    this.listed = true;
  }

  private swapFrame(sprite: Sprite | null): void {
    if (!sprite) return;
    const { button, state } = this;
    const frame = usable(button[`${state}Sprite`]);
    // Without a frame to come back to, the button would keep this state's forever.
    if (frame) button.normalSprite ??= sprite.spriteFrame;
    sprite.spriteFrame = frame ?? usable(button.normalSprite) ?? sprite.spriteFrame;
  }

  private setZoom(target: Node, zoom: number): void {
    const { restScale, zoomedScale } = this;
    if (zoom === this.zoom) return;
    const { x, y, z } = target.scale;
    if (this.zoom === 1) restScale.set(x, y, z);
    else
      restScale.set(
        restOf(restScale.x, zoomedScale.x, x),
        restOf(restScale.y, zoomedScale.y, y),
        z,
      );
    this.zoom = zoom;
    target.setScale(zoomedScale.set(restScale.x * zoom, restScale.y * zoom, restScale.z));
  }
}
