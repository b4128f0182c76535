import { director, DirectorEvent, EventTarget, game, Rect, Vec2 } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import {
  announce,
  bits,
  check,
  flag,
  noteRegistration,
  number,
  oneOf,
  parts,
  refuse,
} from '@copra/core/internal';
import type { Rule } from '@copra/core/internal';
import { PhysicsGroup } from '../enums';
import { matrixForScripts } from '../world/collision-matrix';
import type { ICollisionMatrix } from '../world/collision-matrix';
import { subSteps, timeStep } from '../world/config';
import type { Collider2D } from './components/collider-2d';
import { ERaycast2DType } from './enums';
import { amount, quantity, vector } from './rules';
import type { RaycastResult2D } from './types';
import { currentWorld2D } from './world';
import type { Settings2D } from './world';

const iterations = /* @__PURE__ */ number({ min: 1, max: 1000, whole: true });
const raycastType = /* @__PURE__ */ oneOf(ERaycast2DType);
const area = /* @__PURE__ */ parts(Rect, 'a finite Rect', ['x', 'y', 'width', 'height'], quantity);

/** Names the class in messages, also in a minified build. */
const owner = { constructor: { name: 'PhysicsSystem2D' } };
let instance: PhysicsSystem2D | undefined;

function settings(): Settings2D {
  return currentWorld2D().settings;
}

const currentMatrix2D = (): ICollisionMatrix => currentWorld2D().matrix;

function assign<Key extends keyof Settings2D>(key: Key, rule: Rule, given: Settings2D[Key]): void {
  const { settings, assigned, backend } = currentWorld2D();
  const value = check(rule, given, settings[key], owner, key);
  if (key === 'gravity') Vec2.copy(settings.gravity, value as Vec2);
  else settings[key] = value;
  assigned.add(key);
  // What a script's module sets while it loads holds in each game of a test file.
  noteRegistration(() => assign(key, rule, given));
  backend?.dynamics?.configure(key);
}

/** Checks an argument of a method. Null means that the call must do nothing. */
function argument<T>(rule: Rule, value: T, method: string): T | null {
  return check<T | null>(rule, value, null, owner, method);
}

/**
 * The game's 2D physics: its settings, its stepping and its queries.
 *
 * It emits the events of {@link Contact2DType} with `(colliderA, colliderB, contact)`.
 */
export class PhysicsSystem2D extends EventTarget {
  static readonly ID = 'PHYSICS_2D';
  /** Always false, for scripts that ask which of Cocos's engines they run on. */
  static readonly PHYSICS_BOX2D_WASM: boolean = false;

  /** Always the same object. Its settings belong to the running game, or else to the next game. */
  static get instance(): PhysicsSystem2D {
    if (game.inited) currentWorld2D().require();
    return (instance ??= new PhysicsSystem2D());
  }

  static get PhysicsGroup(): typeof PhysicsGroup {
    return PhysicsGroup;
  }

  /** Whether the game runs without 2D physics. */
  static get PHYSICS_NONE(): boolean {
    return currentWorld2D().backend === null;
  }

  /** Whether the game runs on the builtin back end. */
  static get PHYSICS_BUILTIN(): boolean {
    return currentWorld2D().backend?.dynamics === null;
  }

  /** Whether the game runs on the Box2D back end. */
  static get PHYSICS_BOX2D(): boolean {
    return !!currentWorld2D().backend?.dynamics;
  }

  private constructor() {
    super();
  }

  /** False stops the steps and their events. Queries and `step` keep working. */
  get enable(): boolean {
    return settings().enable;
  }
  set enable(value: boolean) {
    assign('enable', flag, value);
  }

  /** In pixels per second squared. Assign it to change it. A change does not wake sleeping bodies. */
  get gravity(): Vec2 {
    return settings().gravity;
  }
  set gravity(value: Readonly<IVec2Like>) {
    assign('gravity', vector, value as Vec2);
  }

  /** False keeps every body awake. */
  get allowSleep(): boolean {
    return settings().allowSleep;
  }
  set allowSleep(value: boolean) {
    assign('allowSleep', flag, value);
  }

  /** False leaves it to the game to call `step`. */
  get autoSimulation(): boolean {
    return settings().autoSimulation;
  }
  set autoSimulation(value: boolean) {
    assign('autoSimulation', flag, value);
  }

  /** The length of a step, in seconds. */
  get fixedTimeStep(): number {
    return settings().fixedTimeStep;
  }
  set fixedTimeStep(value: number) {
    assign('fixedTimeStep', timeStep, value);
  }

  /** The most steps that a frame takes. If that is too few, physics runs slowly. */
  get maxSubSteps(): number {
    return settings().maxSubSteps;
  }
  set maxSubSteps(value: number) {
    assign('maxSubSteps', subSteps, value);
  }

  /** How often the solver corrects velocities in a step. */
  get velocityIterations(): number {
    return settings().velocityIterations;
  }
  set velocityIterations(value: number) {
    assign('velocityIterations', iterations, value);
  }

  /** How often the solver corrects positions in a step, at most. */
  get positionIterations(): number {
    return settings().positionIterations;
  }
  set positionIterations(value: number) {
    assign('positionIterations', iterations, value);
  }

  /** What the renderer draws over the scene: bits of `EPhysics2DDrawFlags`. */
  get debugDrawFlags(): number {
    return settings().debugDrawFlags;
  }
  set debugDrawFlags(value: number) {
    assign('debugDrawFlags', bits, Number(value ?? 0));
  }

  /** For each group bit, the groups that it meets. On Box2D, a change waits for a collider's `apply`. */
  get collisionMatrix(): ICollisionMatrix {
    return matrixForScripts(currentMatrix2D);
  }

  /** Whether a step is in progress, as it is in most contact listeners. */
  get stepping(): boolean {
    return currentWorld2D().isStepping;
  }

  /** The parts of a step, for scripts that call them one by one. `step` does all three. */
  readonly physicsWorld = {
    /** Moves the bodies to their nodes now, so that queries find them there. */
    syncSceneToPhysics: (): void => currentWorld2D().backend?.readNodes(),
    step: (deltaTime: number): void => this.step(deltaTime),
    /** Moves the nodes to their bodies. */
    syncPhysicsToScene: (): void => currentWorld2D().backend?.dynamics?.writeNodes(),
  };

  /** Sets how many seconds have passed that no step has covered yet. */
  resetAccumulator(time = 0): void {
    currentWorld2D().clock.backlog = argument(amount, time, 'resetAccumulator') ?? 0;
  }

  /** Runs the steps of a frame. The director calls it after `lateUpdate`. */
  postUpdate(deltaTime: number): void {
    const world = currentWorld2D();
    const { enable, autoSimulation, fixedTimeStep, maxSubSteps } = world.settings;
    if (!enable || !autoSimulation || world.isBusy) return;
    const dt = argument(amount, deltaTime, 'postUpdate') ?? 0;
    announce(director, DirectorEvent.BEFORE_PHYSICS);
    let steps = world.clock.advance(dt, fixedTimeStep, maxSubSteps);
    if (steps === 0) world.backend?.readNodes();
    for (; steps > 0; steps--) world.step(fixedTimeStep, steps);
    announce(director, DirectorEvent.AFTER_PHYSICS);
  }

  /** Takes one step of `fixedTimeStep` seconds, sends its events and moves the nodes. */
  step(fixedTimeStep: number): void {
    const world = currentWorld2D();
    if (world.isBusy) {
      return refuse(new Error('PhysicsSystem2D.step cannot be called from a contact listener.'));
    }
    const dt = fixedTimeStep === 0 ? null : argument(timeStep, fixedTimeStep, 'step');
    if (dt !== null) world.step(dt, 1);
  }

  /**
   * Casts a ray between two world points, and returns a new list of hits, nearest first. The ray
   * misses a collider that it starts in.
   *
   * @param mask The groups that can be hit.
   */
  raycast(
    from: Readonly<IVec2Like>,
    to: Readonly<IVec2Like>,
    type = ERaycast2DType.Closest,
    mask = 0xffffffff,
  ): readonly Readonly<RaycastResult2D>[] {
    const start = argument(vector, from, 'raycast');
    const end = argument(vector, to, 'raycast');
    const kind = argument(raycastType, type, 'raycast') ?? ERaycast2DType.Closest;
    const dynamics = currentWorld2D().requireDynamics('A raycast');
    return dynamics && start && end ? dynamics.raycast(start, end, kind, mask) : [];
  }

  /** A new list of the colliders that contain a world point. */
  testPoint(point: Readonly<IVec2Like>): readonly Collider2D[] {
    const checked = argument(vector, point, 'testPoint');
    return (checked && currentWorld2D().require()?.testPoint(checked)) ?? [];
  }

  /** A new list of the colliders in a world rectangle. Box2D compares bounding boxes only. */
  testAABB(rect: Readonly<Rect>): readonly Collider2D[] {
    const checked = argument(area, rect, 'testAABB');
    if (!checked) return [];
    const { x, y, width, height } = checked;
    const box = Rect.fromMinMax(new Rect(), { x, y }, { x: x + width, y: y + height });
    return currentWorld2D().require()?.testAABB(box) ?? [];
  }
}
