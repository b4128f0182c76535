import type { Collider, World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Quat, Vec3 } from '@copra/core';
import { AABB, List } from '@copra/core/internal';
import { ERigidBodyType } from '../../enums';
import { AabbTree, NO_NODE } from '../../queries/aabb-tree';
import { Pose } from '../../shapes/pose';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { Core } from './cores';
import { reportCrossings } from './crossings';
import { nativeBody, nativeShape } from './natives';
import type { NativeBody, Rapier } from './natives';

/** How many surfaces a body may slide along in a step, before it stops at the next. */
const MOST_SLIDES = 3;

const path = /* @__PURE__ */ new AABB();
const bounds = /* @__PURE__ */ new AABB();
const from = /* @__PURE__ */ new Pose();
const relative = /* @__PURE__ */ new Vec3();
const otherShift = /* @__PURE__ */ new Vec3();
const normal = /* @__PURE__ */ new Vec3();
const vector = /* @__PURE__ */ new Vec3();

/** The move of a dynamic body with CCD in one step. */
export class CcdSweep {
  readonly start = new Vec3();
  readonly shift = new Vec3();
  readonly rotation = new Quat();
  /** Whether it moved too far for contacts alone. */
  isFast = false;
  isShortened = false;
  leaf = NO_NODE;
  slot = -1;

  constructor(readonly native: NativeBody) {}
}

/** The first thing that a sweep runs into. */
class Impact {
  /** The share of the move that comes before it. */
  time = 1;
  other: Shape | null = null;
  core!: Core;
  readonly normal = new Vec3();
}

const sweepOf = (body: Body): CcdSweep | null =>
  body.type === ERigidBodyType.DYNAMIC ? nativeBody(body).sweep : null;

/**
 * Continuous collision detection. After a step, each fast dynamic body is swept along the move that
 * it made, and put back where it first touched something. It keeps its velocity, so the event and the
 * bounce come with the next step. Bodies without CCD are never moved.
 */
export class Ccd {
  private readonly sweeps = new SlotSet<'slot', CcdSweep>('slot');
  private readonly paths = new AabbTree<CcdSweep>();
  private readonly near = new List<Shape>();
  private readonly impact = new Impact();
  private current!: CcdSweep;

  constructor(
    private readonly rapier: Rapier,
    private readonly rapierWorld: RapierWorld,
    private readonly world: World,
  ) {}

  set(native: NativeBody, isOn: boolean): void {
    const { sweep } = native;
    if (isOn === (sweep !== null)) return;
    if (!sweep) return this.sweeps.add((native.sweep = new CcdSweep(native)));
    native.sweep = null;
    this.sweeps.delete(sweep);
    this.paths.remove(sweep.leaf);
  }

  /** Runs while Rapier has the new poses, and the bodies still have the old ones. */
  afterStep(dt: number): void {
    const { sweeps, paths } = this;
    let isAnyFast = false;
    for (let i = 0; i < sweeps.size; i++) isAnyFast = this.measure(sweeps.at(i)) || isAnyFast;
    if (!isAnyFast) return;
    for (let i = 0; i < sweeps.size; i++) {
      const sweep = sweeps.at(i);
      if (sweep.isFast) this.shorten(sweep, false, dt);
      if (sweeps.size > 1) sweep.leaf = paths.place(sweep.leaf, sweep, pathOf(sweep));
    }
    for (let i = 0; sweeps.size > 1 && i < sweeps.size; i++) {
      if (sweeps.at(i).isFast) this.shorten(sweeps.at(i), true, dt);
    }
    for (let i = 0; i < sweeps.size; i++) {
      const { native, start, shift, isShortened } = sweeps.at(i);
      if (isShortened) native.rigidBody.setTranslation(Vec3.add(vector, start, shift), false);
    }
    this.rapierWorld.propagateModifiedBodyPositionsToColliders();
    for (let i = 0; i < sweeps.size; i++) {
      if (!sweeps.at(i).isFast) continue;
      this.findNear(sweeps.at(i), true, sweeps.size > 1);
      this.report(sweeps.at(i));
    }
  }

  private measure(sweep: CcdSweep): boolean {
    const { body, rigidBody } = sweep.native;
    sweep.start.set(body.pose.position);
    const travel = Vec3.subtract(sweep.shift, rigidBody.translation(vector), sweep.start).length();
    rigidBody.rotation(sweep.rotation);
    sweep.isFast = sweep.isShortened = false;
    for (let i = 0; i < body.shapes.length && travel > 0 && travel < Infinity; i++) {
      const shape = body.shapes[i];
      sweep.isFast ||= shape.planeSlot < 0 && travel > 2 * Core.of(this.rapier, shape).inset;
    }
    return sweep.isFast;
  }

  /** Lists the shapes by a sweep's path: those of dynamic bodies with CCD, the others, or both. */
  private findNear(sweep: CcdSweep, hasOthers: boolean, hasSwept: boolean): void {
    this.current = sweep;
    this.near.truncate(0);
    if (hasOthers) this.world.index.query(pathOf(sweep), this.noteShape);
    if (hasSwept) this.paths.query(pathOf(sweep), this.noteSweep);
  }

  private readonly noteShape = (shape: Shape): void => {
    if (!sweepOf(shape.body) && this.current.native.body.meets(shape.body)) this.near.push(shape);
  };

  private readonly noteSweep = ({ native: { body } }: CcdSweep): void => {
    if (!this.current.native.body.meets(body)) return;
    for (let i = 0; i < body.shapes.length; i++) this.near.push(body.shapes[i]);
  };

  private report({ native: { body }, shift }: CcdSweep): void {
    const { near, world } = this;
    for (let i = 0; i < near.length; i++) {
      const other = near.at(i);
      reportCrossings(world.pairs, body, shift, other, readShift(other.body, otherShift));
    }
    near.truncate(0);
  }

  private shorten(sweep: CcdSweep, isAgainstSwept: boolean, dt: number): void {
    for (let slides = MOST_SLIDES; slides >= 0; slides--) {
      this.findNear(sweep, !isAgainstSwept, isAgainstSwept);
      this.impact.other = null;
      this.impact.time = 1;
      for (let i = 0; i < this.near.length; i++) this.castAt(sweep, this.near.at(i));
      if (!this.respond(sweep, slides > 0, dt)) return;
    }
  }

  /** Sets `from` and `relative` to the sweep as seen from where Rapier has another body now. */
  private relate(sweep: CcdSweep, other: Body): void {
    readMoveInRapier(other, from.position).add(sweep.start);
    from.rotation.set(sweep.rotation);
    Vec3.subtract(relative, sweep.shift, readShift(other, otherShift));
  }

  private castAt(sweep: CcdSweep, other: Shape): void {
    const { impact } = this;
    const { shapes } = sweep.native.body;
    const target = nativeShape(other).collider;
    if (!target || other.isTrigger) return;
    this.relate(sweep, other.body);
    for (let i = 0; i < shapes.length; i++) {
      const shape = shapes[i];
      if (shape.isTrigger || shape.planeSlot >= 0 || shape.body.ignores(other.body)) continue;
      const core = Core.of(this.rapier, shape);
      const time = core.cast(target, from, relative, normal);
      if (time < 0 || time >= impact.time) continue;
      // The solver pushes out a body that began this deep inside, unless it goes much deeper.
      const isShallow = -relative.dot(normal) < core.inset;
      if (time === 0 && isShallow && shape.pairs?.get(other)?.isTouching) continue;
      impact.time = time;
      impact.other = other;
      impact.core = core;
      impact.normal.set(normal);
    }
  }

  /** Changes the move so that it ends touching what it hit. Returns whether it has a new direction. */
  private respond(sweep: CcdSweep, maySlide: boolean, dt: number): boolean {
    const { other, core, normal: facing } = this.impact;
    if (!other) return false;
    const partner = sweepOf(other.body);
    this.relate(sweep, other.body);
    sweep.isShortened = true;
    if (partner) partner.isShortened = true;
    const depth = -relative.dot(facing) * (1 - this.impact.time) + core.slack;
    if (maySlide && this.slides(sweep, other, depth, dt)) {
      const own = Math.max(-sweep.shift.dot(facing), 0);
      const theirs = partner ? Math.max(partner.shift.dot(facing), 0) : 0;
      const share = theirs > 0 ? theirs / (own + theirs) : 0;
      Vec3.scaleAndAdd(sweep.shift, sweep.shift, facing, depth * (1 - share));
      if (partner) Vec3.scaleAndAdd(partner.shift, partner.shift, facing, -depth * share);
      return true;
    }
    const time = Math.max(this.impact.time - core.slack / relative.length(), 0);
    sweep.shift.multiplyScalar(time);
    if (partner) partner.shift.multiplyScalar(time);
    else Vec3.scaleAndAdd(sweep.shift, sweep.shift, otherShift, 1 - time);
    return false;
  }

  /** Whether the body may keep its move along the surface, and lose only how deep it went. */
  private slides(sweep: CcdSweep, other: Shape, depth: number, dt: number): boolean {
    const { core, normal: facing } = this.impact;
    const speed =
      facing.dot(sweep.native.rigidBody.linvel(vector) as Vec3) -
      facing.dot(nativeBody(other.body).rigidBody.linvel(vector) as Vec3);
    // The solver has stopped it already, and its soft contact let it sink in.
    if (speed * dt > relative.dot(facing) / 2) return true;
    if (depth > 2 * core.thickness) return false;
    Vec3.scaleAndAdd(from.position, from.position.add(relative), facing, depth);
    return core.restsOn(nativeShape(other).collider as Collider, from, facing);
  }
}

function readMoveInRapier(body: Body, out: Vec3): Vec3 {
  if (body.type === ERigidBodyType.STATIC) return out.set(0, 0, 0);
  const { rigidBody, startPose } = nativeBody(body);
  return Vec3.subtract(out, rigidBody.translation(out), startPose.position);
}

/** A body's move in this step, as far as CCD has allowed it. */
function readShift(body: Body, out: Vec3): Vec3 {
  const sweep = sweepOf(body);
  return sweep ? out.set(sweep.shift) : readMoveInRapier(body, out);
}

/** The box around a body's whole move. The object is reused. */
function pathOf({ native: { body }, start, shift }: CcdSweep): AABB {
  const { shapes, pose } = body;
  path.center.set(pose.position);
  path.halfExtents.set(0, 0, 0);
  for (let i = 0; i < shapes.length; i++) {
    if (shapes[i].planeSlot < 0) AABB.merge(path, path, shapes[i].readBounds(bounds));
  }
  const { x, y, z } = Vec3.multiplyScalar(vector, shift, 0.5);
  path.center.subtract(pose.position).add(start).add3f(x, y, z);
  path.halfExtents.add3f(Math.abs(x), Math.abs(y), Math.abs(z));
  return path;
}
