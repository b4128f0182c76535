import { CCFloat } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { badValue, brokenRule, number } from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';
import { amount, groupBits, vector } from '../checks';
import { PhysicsGroup } from '../enums';
import { resetMatrix } from './collision-matrix';
import type { ICollisionMatrix } from './collision-matrix';

/** A name for the group `1 << index`. */
export interface ICollisionGroup {
  index: number;
  name: string;
}

/** Settings in the shape of the physics section of a Cocos project. See `PhysicsSystem` for each. */
export interface IPhysicsConfig {
  gravity?: IVec3Like;
  allowSleep?: boolean;
  fixedTimeStep?: number;
  maxSubSteps?: number;
  sleepThreshold?: number;
  autoSimulation?: boolean;
  interpolation?: boolean;
  defaultMaterial?: {
    friction?: number;
    rollingFriction?: number;
    spinningFriction?: number;
    restitution?: number;
  };
  /** Which of `PHYSICS_BULLET`, `PHYSICS_CANNON` and `PHYSICS_PHYSX` is true on Rapier. By default none is. */
  physicsEngine?: 'bullet' | 'cannon.js' | 'physx' | (string & {});
  /** Names that join `PhysicsGroup`. */
  collisionGroups?: ICollisionGroup[];
  /** Masks by a group's index (0 to 31), as Cocos stores them, or by its name. */
  collisionMatrix?: ICollisionMatrix;
  /** Names of groups that meet, on top of `collisionMatrix`. */
  collisionPairs?: readonly (readonly [string, string])[];
}

/** The settings that Copra accepts: Cocos's, with a shorter way to name groups. */
export interface PhysicsSettings extends Omit<IPhysicsConfig, 'collisionGroups'> {
  /** Names that join `PhysicsGroup`. A plain name takes the lowest free bit. */
  collisionGroups?: readonly (ICollisionGroup | string)[];
}

export const DEFAULTS = {
  gravity: { x: 0, y: -10, z: 0 },
  allowSleep: true,
  fixedTimeStep: 1 / 60,
  maxSubSteps: 4,
  sleepThreshold: 0.1,
  autoSimulation: true,
  interpolation: false,
  defaultMaterial: { friction: 0.8, rollingFriction: 0, spinningFriction: 0, restitution: 0.1 },
} as const;

export const subSteps = /* @__PURE__ */ number({ min: 0, whole: true });

export const timeStep: Rule = {
  type: CCFloat,
  expected: 'from 0.000001 to 10 seconds',
  fix: 'For 60 Hz, write 1 / 60.',
  accepts: (value) => typeof value === 'number' && value >= 1e-6 && value <= 10,
};

/** Throws for a bad setting. One that is left out is fine. */
function demand<T>(rule: Rule, value: T, name: string): T {
  if (value === undefined || value === null || rule.accepts(value)) return value;
  throw brokenRule(rule, value, null, name);
}

export function checkSubSteps(value: number): number {
  return demand(subSteps, value ?? NaN, 'PhysicsSystem.maxSubSteps');
}

export function checkTimeStep(value: number): number {
  return demand(timeStep, value ?? NaN, 'PhysicsSystem.fixedTimeStep');
}

function nameGroups(entries: readonly (ICollisionGroup | string)[]): Map<string, number> {
  const groups = new Map<string, number>([['DEFAULT', PhysicsGroup.DEFAULT]]);
  const indexOf = (entry: ICollisionGroup | string): number => {
    if (typeof entry !== 'string') return entry?.index;
    const taken = [...groups.values()];
    let index = 0;
    while (index < 32 && taken.includes(1 << index)) index++;
    return entry === 'DEFAULT' ? 0 : index;
  };
  const isPlain = (entry: unknown): number => Number(typeof entry === 'string');
  for (const entry of [...entries].sort((a, b) => isPlain(a) - isPlain(b))) {
    const name = typeof entry === 'string' ? entry : entry?.name;
    const index = indexOf(entry);
    if (typeof name !== 'string' || !Number.isNaN(Number(name)) || name in Object.prototype) {
      throw badValue(null, 'The name of a collision group', 'a word', name);
    }
    if (!Number.isInteger(index) || index < 0 || index > 31) {
      throw badValue(null, `The index of the collision group ${name}`, 'from 0 to 31', index);
    }
    if ((groups.get(name) ?? 1 << index) !== 1 << index) {
      throw badValue(null, 'The name of a collision group', 'used once', name);
    }
    groups.set(name, 1 << index);
  }
  return groups;
}

export function groupNamed(groups: ReadonlyMap<string, number>, name: string): number {
  const group = groups.get(name);
  if (group !== undefined) return group;
  const rule = `one of ${[...groups.keys()].join(', ')}`;
  throw badValue(null, 'A collision group', rule, name, 'Name it in collisionGroups.');
}

/** Checks a whole configuration, and works out its groups and its matrix. Changes nothing. */
export function resolveConfig(config: PhysicsSettings): {
  groups: Map<string, number>;
  matrix: ICollisionMatrix;
} {
  const { gravity, fixedTimeStep, maxSubSteps, sleepThreshold, defaultMaterial } = config;
  demand(vector, gravity, 'PhysicsSystem.gravity');
  checkTimeStep(fixedTimeStep ?? DEFAULTS.fixedTimeStep);
  checkSubSteps(maxSubSteps ?? 0);
  demand(amount, sleepThreshold, 'PhysicsSystem.sleepThreshold');
  for (const key of Object.keys(DEFAULTS.defaultMaterial)) {
    demand(amount, Reflect.get(defaultMaterial ?? {}, key), `defaultMaterial.${key}`);
  }

  const groups = nameGroups(config.collisionGroups ?? []);
  const matrix = resetMatrix({});
  for (const [key, mask] of Object.entries(config.collisionMatrix ?? {})) {
    const isIndex = /^\d+$/.test(key);
    if (isIndex && Number(key) > 31) {
      throw badValue(null, 'A key of collisionMatrix', "a group's index (0 to 31) or name", key);
    }
    const group = isIndex ? 1 << Number(key) : groupNamed(groups, key);
    matrix[group >>> 0] = demand(groupBits, mask ?? NaN, `collisionMatrix[${key}]`);
  }
  for (const pair of config.collisionPairs ?? []) {
    if (!Array.isArray(pair) || pair.length !== 2) {
      throw badValue(null, 'An entry of collisionPairs', 'two names', pair);
    }
    const [a, b] = pair.map((name: string) => groupNamed(groups, name) >>> 0);
    matrix[a] = (matrix[a] | b) >>> 0;
    matrix[b] = (matrix[b] | a) >>> 0;
  }
  return { groups, matrix };
}

/** Makes `PhysicsGroup` hold these names, both ways as an enum does, and no others. */
export function publishGroups(groups: ReadonlyMap<string, number> = nameGroups([])): void {
  const table = PhysicsGroup as Record<string, string | number>;
  for (const key of Object.keys(table)) Reflect.deleteProperty(table, key);
  for (const [name, group] of groups) table[(table[name] = group)] ??= name;
}
