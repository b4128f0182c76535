import { _decorator, Asset } from '@copra/core';
import { check, field } from '@copra/core/internal';
import { amount } from '../checks';
import type { Shape } from '../world/shape';

const { ccclass } = _decorator;

/** What a PhysicsMaterial holds. */
export interface MaterialValues {
  friction: number;
  rollingFriction: number;
  spinningFriction: number;
  restitution: number;
}

export const MATERIAL_KEYS = [
  'friction',
  'rollingFriction',
  'spinningFriction',
  'restitution',
] as const;

const users = /* @__PURE__ */ new WeakMap<PhysicsMaterial, Set<Shape>>();
let nextId = 0;

/** The shapes in the world that are made of a material. */
export function shapesOf(material: PhysicsMaterial): Set<Shape> {
  let shapes = users.get(material);
  if (!shapes) users.set(material, (shapes = new Set()));
  return shapes;
}

export function updateShapesOf(material: PhysicsMaterial): void {
  for (const shape of users.get(material) ?? []) shape.updateMaterial();
}

/** How a surface grips and bounces. */
@ccclass('cc.PhysicsMaterial')
export class PhysicsMaterial extends Asset {
  readonly id = nextId++;

  /** 0 slides forever. The frictions of two surfaces are multiplied. */
  @field(amount, { changed: updateShapesOf }) friction = 0.6;
  /** The torque that resists rolling, for each unit of the force that presses two surfaces together. */
  @field(amount, { changed: updateShapesOf }) rollingFriction = 0;
  /** As `rollingFriction`, for turning on the spot. */
  @field(amount, { changed: updateShapesOf }) spinningFriction = 0;
  /** The share of its speed that a body keeps in a bounce. Those of two surfaces are multiplied. */
  @field(amount, { changed: updateShapesOf }) restitution = 0;

  setValues(
    friction: number,
    rollingFriction: number,
    spinningFriction: number,
    restitution: number,
  ): void {
    const values = { friction, rollingFriction, spinningFriction, restitution };
    for (const key of MATERIAL_KEYS) values[key] = check(amount, values[key], this[key], this, key);
    Object.assign(this, values);
  }

  clone(): PhysicsMaterial {
    const copy = new PhysicsMaterial(this.name);
    copy.setValues(this.friction, this.rollingFriction, this.spinningFriction, this.restitution);
    return copy;
  }
}
