import { director, DirectorEvent, Vec3 } from '@copra/core';
import type { IVec3Like } from '@copra/core';
import { announce, onGameEnd, perGame, refuse, wrongClass } from '@copra/core/internal';
import type { StepTiming } from '../backends/backend';
import { accept, amount, groupBits, vector } from '../checks';
import { MATERIAL_KEYS, PhysicsMaterial, updateShapesOf } from '../components/physics-material';
import { PhysicsGroup } from '../enums';
import { PhysicsQueries } from '../queries/physics-queries';
import { matrixForScripts, currentMatrix } from './collision-matrix';
import type { ICollisionMatrix } from './collision-matrix';
import { DEFAULTS, groupNamed, publishGroups, resolveConfig, subSteps, timeStep } from './config';
import type { PhysicsSettings } from './config';
import { DebugDrawer } from './debug-drawer';
import { StepClock } from './step-clock';
import { currentWorld } from './world';

function standsInFor(engine: string): boolean {
  return PhysicsSystem.PHYSICS_RAPIER && currentWorld().engine === engine;
}

/** The game's physics: its settings, its stepping and its queries. */
export class PhysicsSystem extends PhysicsQueries {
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

  /** Whether Rapier replaces Bullet, as in a project that chose Bullet. See `physicsEngine`. */
  static get PHYSICS_BULLET(): boolean {
    return standsInFor('bullet');
  }

  /** Whether Rapier replaces cannon.js. */
  static get PHYSICS_CANNON(): boolean {
    return standsInFor('cannon.js');
  }

  /** Whether Rapier replaces PhysX. */
  static get PHYSICS_PHYSX(): boolean {
    return standsInFor('physx');
  }

  /** False stops the frame's steps and their events. Queries and `step` go on working. */
  enable = true;
  /** False leaves stepping to the game: call `step`, then `emitEvents`. */
  autoSimulation: boolean = DEFAULTS.autoSimulation;

  private readonly world = currentWorld();
  /** @internal */
  readonly _drawer = new DebugDrawer(this.world);
  private readonly clock = new StepClock();
  private readonly timing: StepTiming = { dt: 0, span: 0, lag: 0 };
  private timeStep: number = DEFAULTS.fixedTimeStep;
  private subSteps: number = DEFAULTS.maxSubSteps;
  private groups = resolveConfig({}).groups;
  private config: PhysicsSettings = {};

  private constructor() {
    super();
    onGameEnd(publishGroups);
  }

  /** For each group bit, the groups that it meets. A body copies its row once, when it loads. */
  get collisionMatrix(): ICollisionMatrix {
    return matrixForScripts(currentMatrix);
  }

  /** In units per second squared. Assigning another value wakes every body. */
  get gravity(): Vec3 {
    return this.world.gravity;
  }
  set gravity(value: Readonly<IVec3Like>) {
    const { gravity } = this.world;
    const next = accept(vector, value, null, 'PhysicsSystem.gravity');
    // A script may change the vector in place and assign it back.
    if (!next || (next !== gravity && Vec3.strictEquals(gravity, next))) return;
    Vec3.copy(gravity, next);
    this.world.reconfigure();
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
    const threshold = accept(amount, value, null, 'PhysicsSystem.sleepThreshold');
    if (threshold === undefined || threshold === this.world.sleepThreshold) return;
    this.world.sleepThreshold = threshold;
    this.world.reconfigure();
  }

  /** The length of a step, in seconds. */
  get fixedTimeStep(): number {
    return this.timeStep;
  }
  set fixedTimeStep(value: number) {
    this.timeStep = accept(timeStep, value, null, 'PhysicsSystem.fixedTimeStep') ?? this.timeStep;
  }

  /** The most steps that a frame takes. When that is too few, physics runs slow. */
  get maxSubSteps(): number {
    return this.subSteps;
  }
  set maxSubSteps(value: number) {
    this.subSteps = accept(subSteps, value, null, 'PhysicsSystem.maxSubSteps') ?? this.subSteps;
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
    this._drawer.flags =
      accept(groupBits, value, null, 'PhysicsSystem.debugDrawFlags') ?? this._drawer.flags;
  }

  /** How large the cross at a constraint's pivot is drawn. */
  get debugDrawConstraintSize(): number {
    return this._drawer.constraintSize;
  }
  set debugDrawConstraintSize(value: number) {
    const property = 'PhysicsSystem.debugDrawConstraintSize';
    this._drawer.constraintSize =
      accept(amount, value, null, property) ?? this._drawer.constraintSize;
  }

  setDefaultPhysicsMaterial(material: PhysicsMaterial): void {
    if (!(material instanceof PhysicsMaterial)) {
      return refuse(wrongClass(null, 'The default material must be a PhysicsMaterial', material));
    }
    const previous = this.world.defaultMaterial;
    this.world.defaultMaterial = material;
    updateShapesOf(previous);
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
    for (const key of MATERIAL_KEYS) material[key] = config.defaultMaterial?.[key] ?? material[key];
    this.world.engine = config.physicsEngine ?? this.world.engine;
  }

  /** Sets how many seconds have passed that no step has covered yet. */
  resetAccumulator(time = 0): void {
    this.clock.backlog = accept(amount, time, null, 'The time of resetAccumulator') ?? 0;
  }

  /** Runs the steps of a frame, with their events. The director calls it after `lateUpdate`. */
  postUpdate(deltaTime: number): void {
    const { world, clock, timeStep: dt } = this;
    const elapsed = accept(amount, deltaTime, null, 'The deltaTime of postUpdate') ?? 0;
    if (!this.enable) return world.sync();
    if (!this.autoSimulation) return;
    announce(director, DirectorEvent.BEFORE_PHYSICS);
    const steps = clock.advance(elapsed, dt, this.subSteps);
    for (let i = 0; i < steps; i++) {
      this.takeStep(dt, i === 0 ? clock.realSpan : 0, steps - 1 - i);
      world.emitEvents();
    }
    announce(director, DirectorEvent.AFTER_PHYSICS);
    if (world.interpolation) world.showPoses(Math.min(clock.backlog / dt, 1));
  }

  /**
   * Takes one step of `fixedTimeStep` seconds and moves the nodes. Events wait for `emitEvents`.
   *
   * @param deltaTime If given, takes as many steps as fit into it, and keeps the rest for next time.
   */
  step(fixedTimeStep: number, deltaTime?: number, maxSubSteps = this.subSteps): void {
    const dt = accept(timeStep, fixedTimeStep, null, 'The fixedTimeStep of a step');
    if (dt === undefined) return;
    if (deltaTime === undefined) return this.takeStep(dt, dt, 0);
    const elapsed = accept(amount, deltaTime, null, 'The deltaTime of a step') ?? 0;
    const most = accept(subSteps, maxSubSteps, null, 'The maxSubSteps of a step') || 1;
    const steps = this.clock.advance(elapsed, dt, most);
    for (let i = 0; i < steps; i++)
      this.takeStep(dt, i === 0 ? this.clock.realSpan : 0, steps - 1 - i);
  }

  /** Moves the bodies to their nodes now, so that queries find them there. A step does it too. */
  syncSceneToPhysics(): void {
    this.world.sync();
  }

  /** Sends the trigger and collision events of the steps since the last call. */
  emitEvents(): void {
    this.world.emitEvents();
  }

  /** @internal Applies the settings that the game starts with. */
  _start(config: PhysicsSettings): void {
    this.resetConfiguration(config);
    this.config = config;
  }

  private takeStep(dt: number, span: number, stepsLeft: number): void {
    const { timing, world } = this;
    timing.dt = dt;
    timing.span = span;
    timing.lag = stepsLeft * dt + (world.interpolation ? this.clock.backlog : 0);
    world.step(timing);
  }
}

/** Names the engine that runs, for scripts that ask Cocos's selector. */
export const selector = {
  /** `'builtin'`, `'rapier'`, the `physicsEngine` that Rapier replaces, or `''` without physics. */
  get id(): string {
    if (PhysicsSystem.PHYSICS_RAPIER) return currentWorld().engine ?? 'rapier';
    return PhysicsSystem.PHYSICS_NONE ? '' : 'builtin';
  },
};
