import { _decorator, Asset } from '@copra/core';
import { warnOnce } from '@copra/core/internal';
import { checkNotNegative } from '../checks';
import type { Shape } from '../world/shape';

const { ccclass, property } = _decorator;

let nextId = 0;

function checkRolling(name: string, value: number): number {
  if (checkNotNegative(null, `PhysicsMaterial.${name}`, value) > 0) {
    warnOnce(`Rapier has no ${name}. To slow a rolling body, raise its angularDamping.`);
  }
  return value;
}

/** How a surface grips and bounces. Where two meet, their values are multiplied. */
@ccclass('cc.PhysicsMaterial')
export class PhysicsMaterial extends Asset {
  readonly id = nextId++;
  /** @internal The shapes in the world that are made of it. */
  readonly _shapes = new Set<Shape>();
  @property private _friction = 0.6;
  @property private _rollingFriction = 0;
  @property private _spinningFriction = 0;
  @property private _restitution = 0;

  /** 0 slides for ever. */
  get friction(): number {
    return this._friction;
  }
  set friction(value: number) {
    if (value === this._friction) return;
    this._friction = checkNotNegative(null, 'PhysicsMaterial.friction', value);
    this._updateShapes();
  }

  /** The share of its speed that a body keeps in a bounce. */
  get restitution(): number {
    return this._restitution;
  }
  set restitution(value: number) {
    if (value === this._restitution) return;
    this._restitution = checkNotNegative(null, 'PhysicsMaterial.restitution', value);
    this._updateShapes();
  }

  /** Kept, but Rapier has no such friction: a value above 0 warns once. */
  get rollingFriction(): number {
    return this._rollingFriction;
  }
  set rollingFriction(value: number) {
    this._rollingFriction = checkRolling('rollingFriction', value);
  }

  /** Kept, but Rapier has no such friction: a value above 0 warns once. */
  get spinningFriction(): number {
    return this._spinningFriction;
  }
  set spinningFriction(value: number) {
    this._spinningFriction = checkRolling('spinningFriction', value);
  }

  setValues(
    friction: number,
    rollingFriction: number,
    spinningFriction: number,
    restitution: number,
  ): void {
    const values = { friction, rollingFriction, spinningFriction, restitution };
    for (const [name, value] of Object.entries(values)) {
      checkNotNegative(null, `PhysicsMaterial.${name}`, value);
    }
    Object.assign(this, values);
  }

  clone(): PhysicsMaterial {
    const copy = new PhysicsMaterial(this.name);
    copy.setValues(this.friction, this.rollingFriction, this.spinningFriction, this.restitution);
    return copy;
  }

  /** @internal */
  _updateShapes(): void {
    for (const shape of this._shapes) shape.updateMaterial();
  }
}
