import { director, DirectorEvent, Quat, Vec3 } from '@copra/core';
import type { geometry, IQuatLike, IVec3Like } from '@copra/core';
import { announce, onGameEnd, perGame, wrongClass } from '@copra/core/internal';
import { assignVector, checkBits, checkNotNegative, checkPositive, checkVector } from '../checks';
import { PhysicsMaterial } from '../components/physics-material';
import { EColliderType, PhysicsGroup } from '../enums';
import { Caster, Hits } from '../queries/caster';
import { PhysicsLineStripCastResult, PhysicsRayResult } from '../queries/ray-result';
import { currentMatrix } from './collision-matrix';
import type { ICollisionMatrix } from './collision-matrix';
import {
  checkSubSteps,
  checkTimeStep,
  DEFAULTS,
  groupNamed,
  publishGroups,
  resolveConfig,
} from './config';
import type { PhysicsSettings } from './config';
import { DebugDrawer } from './debug-drawer';
import { StepClock } from './step-clock';
import { currentWorld } from './world';

const half = /* @__PURE__ */ new Vec3();

function boxHalf(halfExtent: Readonly<IVec3Like>): Vec3 {
  const property = 'The halfExtent of a sweep';
  checkVector(null, property, halfExtent);
  checkNotNegative(null, property, Math.min(halfExtent.x, halfExtent.y, halfExtent.z));
  return Vec3.copy(half, halfExtent);
}

function roundHalf(radius: number, height: number): Vec3 {
  checkPositive(null, 'The radius of a sweep', radius, 'To cast a line, use raycast.');
  checkNotNegative(null, 'The height of a sweep', height);
  return half.set(radius, radius + height / 2, radius);
}

/**
 * The game's physics: its settings, its stepping and its queries.
 *
 * Every query takes the same three options. `mask` picks the groups that can be hit (all by
 * default), `maxDistance` ends the search (1e7), and `queryTrigger` false leaves triggers out.
 */
export class PhysicsSystem {
  static readonly ID = 'PHYSICS';
  private static readonly current = perGame(() => new PhysicsSystem());

  /** The running game's, or else the next game's. */
  static get instance(): PhysicsSystem {
    return PhysicsSystem.current();
  }

  static get PhysicsGroup(): typeof PhysicsGroup {
    return PhysicsGroup;
  }

  /** Whether the game runs without physics. */
  static get PHYSICS_NONE(): boolean {
    return !currentWorld().isInstalled;
  }

  /** Whether the game runs on the builtin back end. */
  static get PHYSICS_BUILTIN(): boolean {
    return currentWorld().isInstalled && !PhysicsSystem.PHYSICS_RAPIER;
  }

  /** Whether the game runs on Rapier. */
  static get PHYSICS_RAPIER(): boolean {
    return currentWorld().backend.dynamics !== null;
  }

  /** Always false, for scripts that ask which of Cocos's engines they run on. */
  static readonly PHYSICS_BULLET: boolean = false;
  /** Always false. */
  static readonly PHYSICS_CANNON: boolean = false;
  /** Always false. */
  static readonly PHYSICS_PHYSX: boolean = false;

  /** False stops the frame's steps and their events. Queries and `step` go on working. */
  enable = true;
  /** False leaves stepping to the game: call `step`, then `emitEvents`. */
  autoSimulation: boolean = DEFAULTS.autoSimulation;
  /** For each group bit, the groups that it meets. A body copies its row once, when it loads. */
  readonly collisionMatrix: ICollisionMatrix = currentMatrix();

  private readonly world = currentWorld();
  /** @internal */
  readonly _drawer = new DebugDrawer(this.world);
  private readonly clock = new StepClock();
  private readonly caster = new Caster(this.world);
  private readonly rays = new Hits(PhysicsRayResult);
  private readonly strips = new Hits(PhysicsLineStripCastResult);
  private readonly sweeps = new Hits(PhysicsRayResult);
  private timeStep: number = DEFAULTS.fixedTimeStep;
  private subSteps: number = DEFAULTS.maxSubSteps;
  private groups = resolveConfig({}).groups;
  private config: PhysicsSettings = {};

  /** The hits of the last `raycast`, nearest first. The array and its items are reused. */
  readonly raycastResults = this.rays.all;
  /** The hit of the last `raycastClosest` that found one. */
  readonly raycastClosestResult = this.rays.closest;
  /** The hits of the last `lineStripCast`, nearest first. */
  lineStripCastResults = this.strips.all;
  /** The hit of the last `lineStripCastClosest` that found one. */
  lineStripCastClosestResult = this.strips.closest;
  /** The hits of the last `sweepBox`, `sweepSphere` or `sweepCapsule`, in the order they are met. */
  readonly sweepCastResults = this.sweeps.all;
  /** The hit of the last closest sweep that found one. */
  readonly sweepCastClosestResult = this.sweeps.closest;

  private constructor() {
    onGameEnd(publishGroups);
  }

  /** In units a second squared. Assigning another value wakes every body. */
  get gravity(): Vec3 {
    return this.world.gravity;
  }
  set gravity(value: Readonly<IVec3Like>) {
    checkVector(null, 'PhysicsSystem.gravity', value);
    if (assignVector(this.world.gravity, value)) this.world.reconfigure();
  }

  /** False keeps every body awake. */
  get allowSleep(): boolean {
    return this.world.allowSleep;
  }
  set allowSleep(value: boolean) {
    if (this.world.allowSleep !== !!value) this.world.reconfigure();
    this.world.allowSleep = !!value;
  }

  /** The `sleepThreshold` of the bodies that have none of their own. */
  get sleepThreshold(): number {
    return this.world.sleepThreshold;
  }
  set sleepThreshold(value: number) {
    checkNotNegative(null, 'PhysicsSystem.sleepThreshold', value);
    if (this.world.sleepThreshold !== value) this.world.reconfigure();
    this.world.sleepThreshold = value;
  }

  /** The length of a step, in seconds. */
  get fixedTimeStep(): number {
    return this.timeStep;
  }
  set fixedTimeStep(value: number) {
    this.timeStep = checkTimeStep(value);
  }

  /** The most steps that a frame takes. When that is too few, physics runs slow. */
  get maxSubSteps(): number {
    return this.subSteps;
  }
  set maxSubSteps(value: number) {
    this.subSteps = checkSubSteps(value);
  }

  /**
   * True puts the nodes of dynamic bodies between their last two steps, so that they move evenly on
   * a fast screen. Physics listeners and queries still see the true poses. Cocos lacks it.
   */
  get interpolation(): boolean {
    return this.world.interpolation;
  }
  set interpolation(value: boolean) {
    this.world.interpolation = !!value;
  }

  /** The material of the colliders that have none. */
  get defaultMaterial(): PhysicsMaterial {
    return this.world.defaultMaterial;
  }

  /** What the renderer draws over the scene: bits of `EPhysicsDrawFlags`. */
  get debugDrawFlags(): number {
    return this._drawer.flags;
  }
  set debugDrawFlags(value: number) {
    this._drawer.flags = checkBits(null, 'PhysicsSystem.debugDrawFlags', value);
  }

  /** How large the cross at a constraint's pivot is drawn. */
  get debugDrawConstraintSize(): number {
    return this._drawer.constraintSize;
  }
  set debugDrawConstraintSize(value: number) {
    const property = 'PhysicsSystem.debugDrawConstraintSize';
    this._drawer.constraintSize = checkNotNegative(null, property, value);
  }

  setDefaultPhysicsMaterial(material: PhysicsMaterial): void {
    if (!(material instanceof PhysicsMaterial)) {
      throw wrongClass(null, 'The default material must be a PhysicsMaterial', material);
    }
    const previous = this.world.defaultMaterial;
    this.world.defaultMaterial = material;
    previous._updateShapes();
  }

  /**
   * The bit of a group that was named at start-up. Cocos lacks it.
   *
   * @throws If no group has that name.
   */
  getGroupByName(name: string): number {
    return groupNamed(this.groups, name);
  }

  /**
   * Applies the settings that `config` has, by default those that the game started with. Bodies that
   * have loaded keep their masks.
   */
  resetConfiguration(
    config: PhysicsSettings = { ...DEFAULTS, collisionMatrix: {}, ...this.config },
  ): void {
    const known = [...this.groups].map(([name, bit]) => ({ name, index: 31 - Math.clz32(bit) }));
    const { groups, matrix } = resolveConfig({
      ...config,
      collisionGroups: config.collisionGroups ?? known,
    });
    publishGroups((this.groups = groups));
    if (config.collisionMatrix ?? config.collisionPairs)
      Object.assign(this.collisionMatrix, matrix);
    this.gravity = config.gravity ?? this.gravity.clone();
    this.allowSleep = config.allowSleep ?? this.allowSleep;
    this.sleepThreshold = config.sleepThreshold ?? this.sleepThreshold;
    this.fixedTimeStep = config.fixedTimeStep ?? this.fixedTimeStep;
    this.maxSubSteps = config.maxSubSteps ?? this.maxSubSteps;
    this.autoSimulation = config.autoSimulation ?? this.autoSimulation;
    this.interpolation = config.interpolation ?? this.interpolation;
    const material = this.defaultMaterial;
    material.friction = config.defaultMaterial?.friction ?? material.friction;
    material.restitution = config.defaultMaterial?.restitution ?? material.restitution;
  }

  /** Sets how many seconds have passed that no step has covered yet. */
  resetAccumulator(time = 0): void {
    this.clock.backlog = checkNotNegative(null, 'The time of resetAccumulator', time);
  }

  /** Runs the steps of a frame, with their events. The director calls it after `lateUpdate`. */
  postUpdate(deltaTime: number): void {
    const { world, clock, timeStep } = this;
    checkNotNegative(null, 'The deltaTime of postUpdate', deltaTime);
    if (!this.enable) return world.sync();
    if (!this.autoSimulation) return;
    announce(director, DirectorEvent.BEFORE_PHYSICS);
    for (let steps = clock.advance(deltaTime, timeStep, this.subSteps); steps > 0; steps--) {
      world.step(timeStep, clock.span);
      world.emitEvents();
    }
    announce(director, DirectorEvent.AFTER_PHYSICS);
    if (world.interpolation) world.showPoses(Math.min(clock.backlog / timeStep, 1));
  }

  /**
   * Takes one step of `fixedTimeStep` seconds and moves the nodes. Events wait for `emitEvents`.
   *
   * @param deltaTime If given, takes as many steps as fit into it, and keeps the rest for next time.
   */
  step(fixedTimeStep: number, deltaTime?: number, maxSubSteps = this.subSteps): void {
    checkTimeStep(fixedTimeStep);
    if (deltaTime === undefined) return this.world.step(fixedTimeStep, fixedTimeStep);
    checkNotNegative(null, 'The deltaTime of a step', deltaTime);
    const steps = this.clock.advance(deltaTime, fixedTimeStep, checkSubSteps(maxSubSteps) || 1);
    for (let i = 0; i < steps; i++) this.world.step(fixedTimeStep, this.clock.span);
  }

  /** Moves the bodies to their nodes now, so that queries find them there. A step does it too. */
  syncSceneToPhysics(): void {
    this.world.sync();
  }

  /** Sends the trigger and collision events of the steps since the last call. */
  emitEvents(): void {
    this.world.emitEvents();
  }

  /** Fills `raycastResults`. A ray does not hit a collider that it starts inside. */
  raycast(
    worldRay: geometry.Ray,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.rays, false, mask, maxDistance, queryTrigger).castRay(worldRay);
  }

  /** Fills `raycastClosestResult`. */
  raycastClosest(
    worldRay: geometry.Ray,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.rays, true, mask, maxDistance, queryTrigger).castRay(worldRay);
  }

  /** Casts along the segments between world points, and fills `lineStripCastResults`. */
  lineStripCast(
    points: readonly Readonly<IVec3Like>[],
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.strips, false, mask, maxDistance, queryTrigger).castStrip(points);
  }

  /** Fills `lineStripCastClosestResult`. */
  lineStripCastClosest(
    points: readonly Readonly<IVec3Like>[],
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster.begin(this.strips, true, mask, maxDistance, queryTrigger).castStrip(points);
  }

  /** Moves a box along the ray, and fills `sweepCastResults`. */
  sweepBox(
    worldRay: geometry.Ray,
    halfExtent: Readonly<IVec3Like>,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, false, mask, maxDistance, queryTrigger)
      .castSolid(worldRay, EColliderType.BOX, boxHalf(halfExtent), orientation);
  }

  /** Moves a box along the ray, and fills `sweepCastClosestResult`. */
  sweepBoxClosest(
    worldRay: geometry.Ray,
    halfExtent: Readonly<IVec3Like>,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, true, mask, maxDistance, queryTrigger)
      .castSolid(worldRay, EColliderType.BOX, boxHalf(halfExtent), orientation);
  }

  /** Moves a sphere along the ray, and fills `sweepCastResults`. */
  sweepSphere(
    worldRay: geometry.Ray,
    radius: number,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, false, mask, maxDistance, queryTrigger)
      .castSolid(worldRay, EColliderType.SPHERE, roundHalf(radius, 0), Quat.IDENTITY);
  }

  /** Moves a sphere along the ray, and fills `sweepCastClosestResult`. */
  sweepSphereClosest(
    worldRay: geometry.Ray,
    radius: number,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, true, mask, maxDistance, queryTrigger)
      .castSolid(worldRay, EColliderType.SPHERE, roundHalf(radius, 0), Quat.IDENTITY);
  }

  /**
   * Moves a capsule along the ray, and fills `sweepCastResults`.
   *
   * @param height The length of its straight part, which lies along y before `orientation`.
   */
  sweepCapsule(
    worldRay: geometry.Ray,
    radius: number,
    height: number,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, false, mask, maxDistance, queryTrigger)
      .castSolid(worldRay, EColliderType.CAPSULE, roundHalf(radius, height), orientation);
  }

  /** Moves a capsule along the ray, and fills `sweepCastClosestResult`. */
  sweepCapsuleClosest(
    worldRay: geometry.Ray,
    radius: number,
    height: number,
    orientation: Readonly<IQuatLike>,
    mask?: number,
    maxDistance?: number,
    queryTrigger?: boolean,
  ): boolean {
    return this.caster
      .begin(this.sweeps, true, mask, maxDistance, queryTrigger)
      .castSolid(worldRay, EColliderType.CAPSULE, roundHalf(radius, height), orientation);
  }

  /** @internal Applies the settings that the game starts with. */
  _start(config: PhysicsSettings): void {
    this.resetConfiguration(config);
    this.config = config;
  }
}
