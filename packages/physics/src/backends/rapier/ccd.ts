import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { Vec3 } from '@copra/core';
import { AABB, List } from '@copra/core/internal';
import { ContactList } from '../../events/contacts';
import type { Pair } from '../../events/pair';
import { AabbTree, NO_NODE } from '../../queries/aabb-tree';
import type { Body } from '../../world/body';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { CONTACT_DISTANCE, nativeBody, nativeShape } from './natives';
import type { NativeBody } from './natives';

/** The solver's soft contacts let a body sink in by less than this share of its travel in a step. */
const MOST_SINK = 0.04;

const path = /* @__PURE__ */ new AABB();
const bounds = /* @__PURE__ */ new AABB();
const vector = /* @__PURE__ */ new Vec3();
const otherVector = /* @__PURE__ */ new Vec3();

/** The next step of a body with CCD. */
export class CcdSweep {
  readonly velocity = new Vec3();
  readonly start = new Vec3();
  /** The share of the step that passes before it hits. */
  share = 1;
  leaf = NO_NODE;
  slot = -1;

  constructor(readonly native: NativeBody) {}
}

/**
 * Continuous collision detection. Rapier's lets two such bodies pass each other, and sink into
 * planes. So a body that a sweep shows to hit one is slowed for a step, to end it just touching, and
 * then gets its speed back. As with Rapier's own, the event and the bounce come with the next step.
 * It also misses triggers between two such bodies, so those are swept once the step is over.
 */
export class Ccd {
  private readonly sweeps = new SlotSet<'slot', CcdSweep>('slot');
  private readonly paths = new AabbTree<CcdSweep>();
  /** Sweeps whose paths are near each other, two by two. */
  private readonly neighbours = new List<CcdSweep>();
  private readonly contacts: ContactList;
  private current!: CcdSweep;
  private dt = 0;

  constructor(
    private readonly world: World,
    private readonly rapierWorld: RapierWorld,
  ) {
    this.contacts = new ContactList(world);
  }

  set(native: NativeBody, isOn: boolean): void {
    const { sweep } = native;
    if (isOn === (sweep !== null)) return;
    native.rigidBody.enableCcd(isOn);
    if (!sweep) return this.sweeps.add((native.sweep = new CcdSweep(native)));
    native.sweep = null;
    this.sweeps.delete(sweep);
    this.paths.remove(sweep.leaf);
  }

  beforeStep(dt: number): void {
    const { sweeps, paths } = this;
    const { planes } = this.world.index;
    // Any other value has every body stop at static walls.
    this.rapierWorld.integrationParameters.maxCcdSubsteps = sweeps.size > 0 ? 1 : 0;
    this.dt = dt;
    for (let i = 0; i < sweeps.size; i++) {
      const { native, velocity, start } = sweeps.at(i);
      native.rigidBody.linvel(velocity);
      start.set(native.body.pose.position);
    }
    if (sweeps.size === 0 || sweeps.size + planes.size === 1) return;
    this.rapierWorld.propagateModifiedBodyPositionsToColliders();
    for (let i = 0; i < sweeps.size; i++) {
      const sweep = (this.current = sweeps.at(i));
      this.measurePath(sweep);
      sweep.leaf = paths.place(sweep.leaf, sweep, path);
      paths.query(path, this.considerSweep);
      for (let j = 0; j < planes.size; j++) {
        sweep.share = Math.min(sweep.share, this.shareUntil(planes.at(j), Vec3.ZERO));
      }
    }
    for (let i = 0; i < sweeps.size; i++) {
      const { share, native, velocity } = sweeps.at(i);
      if (share < 1) native.rigidBody.setLinvel(Vec3.multiplyScalar(vector, velocity, share), true);
    }
  }

  afterStep(): void {
    for (let i = 0; i < this.sweeps.size; i++) {
      const sweep = this.sweeps.at(i);
      if (sweep.share === 1) continue;
      const { rigidBody } = sweep.native;
      Vec3.scaleAndAdd(vector, rigidBody.linvel(vector), sweep.velocity, 1 - sweep.share);
      rigidBody.setLinvel(vector, true);
      sweep.share = 1;
    }
  }

  /** Mends what the step got wrong, once the bodies have their new poses. */
  afterAdvance(): void {
    const { sweeps, neighbours } = this;
    for (let i = 0; i < neighbours.length; i += 2)
      this.findCrossings(neighbours.at(i), neighbours.at(i + 1));
    neighbours.truncate(0);
    for (let i = 0; i < sweeps.size; i++) {
      const { native, velocity } = (this.current = sweeps.at(i));
      if (velocity.length() * this.dt * MOST_SINK < 10 * CONTACT_DISTANCE) continue;
      const { shapes } = native.body;
      for (let j = 0; j < shapes.length; j++) {
        shapes[j].pairs?.forEach(this.timeCrossing);
        shapes[j].pairs?.forEach(this.undoSinking);
      }
    }
  }

  /** Reports the triggers of either body that the other has passed right through. */
  private findCrossings(first: CcdSweep, second: CcdSweep): void {
    const a = first.native.body;
    const b = second.native.body;
    Vec3.subtract(vector, first.start, a.pose.position);
    Vec3.subtract(otherVector, second.start, b.pose.position);
    for (let i = 0; i < a.shapes.length; i++) {
      for (let j = 0; j < b.shapes.length; j++) {
        const shape = a.shapes[i];
        const other = b.shapes[j];
        const target = nativeShape(other).collider;
        if (!target || !(shape.isTrigger || other.isTrigger) || shape.pairs?.get(other)?.isTouching)
          continue;
        // Backwards from where they are. If they still overlap, the next step reports that.
        const hit = nativeShape(shape).collider?.castCollider(
          vector,
          target,
          otherVector,
          0,
          1,
          true,
        );
        if (!hit || hit.time_of_impact === 0) continue;
        this.world.pairs.begin(shape, other);
        this.world.pairs.end(shape, other);
      }
    }
  }

  /** Notes when the current body crossed a trigger, since Rapier reports them in any order. */
  private readonly timeCrossing = (pair: Pair, other: Shape): void => {
    const target = nativeShape(other).collider;
    if (!target || !pair.isTrigger || pair.isTouching || !pair.hasTouched) return;
    const { start, native } = this.current;
    const { collider } = nativeShape(other === pair.a ? pair.b : pair.a);
    Vec3.subtract(vector, start, native.body.pose.position);
    const hit = collider?.castCollider(vector, target, Vec3.ZERO, 0, 1, true);
    if (hit) pair.crossedAt = 1 - hit.time_of_impact;
  };

  /** Takes the current body back out of what it has hit, or it would reach what lies behind. */
  private readonly undoSinking = (pair: Pair, other: Shape): void => {
    if (pair.isTrigger || !pair.isTouching || !pair.isAlive) return;
    const { native, velocity } = this.current;
    const contacts = this.contacts.read(pair);
    const deepest = velocity.length() * this.dt * MOST_SINK;
    let depth = 0;
    let normal = null;
    for (let i = 0; i < contacts.length; i++) {
      contacts[i].getWorldPointOnA(vector);
      contacts[i].getWorldPointOnB(otherVector);
      const sunk = otherVector.subtract(vector).dot(contacts[i].normal) - CONTACT_DISTANCE;
      // More than that is no sinking: it has slid past an edge that did not stop it.
      if (sunk <= depth || sunk > deepest) continue;
      depth = sunk;
      normal = contacts[i].normal;
    }
    if (!normal) return;
    const way = other === pair.b ? depth : -depth;
    // A body that came the other way has sunk in too.
    const against = nativeBody(other.body).sweep?.velocity.dot(normal) ?? 0;
    const share =
      against * way > 0
        ? Math.abs(against) / (Math.abs(against) + Math.abs(velocity.dot(normal)))
        : 0;
    shift(native.body, normal, way * (1 - share));
    if (share > 0) shift(other.body, normal, -way * share);
  };

  private measurePath({ native, velocity }: CcdSweep): void {
    const { shapes, pose } = native.body;
    path.center.set(pose.position);
    path.halfExtents.set(0, 0, 0);
    for (let i = 0; i < shapes.length; i++) {
      if (shapes[i].planeSlot < 0) AABB.merge(path, path, shapes[i].readBounds(bounds));
    }
    const { x, y, z } = Vec3.multiplyScalar(vector, velocity, this.dt / 2);
    path.center.add3f(x, y, z);
    path.halfExtents.add3f(Math.abs(x), Math.abs(y), Math.abs(z));
  }

  /** The share of the step until the current body runs into a moving shape, or 1. */
  private shareUntil(other: Shape, otherVelocity: Readonly<Vec3>): number {
    const { velocity, native } = this.current;
    const { body } = native;
    const target = nativeShape(other).collider;
    const travel = Vec3.distance(velocity, otherVelocity) * this.dt;
    if (!target || other.isTrigger || travel < CONTACT_DISTANCE || !body.meets(other.body))
      return 1;
    let share = 1;
    for (let i = 0; i < body.shapes.length; i++) {
      const shape = body.shapes[i];
      if (shape.isTrigger || shape.pairs?.get(other)?.isTouching) continue;
      const { collider } = nativeShape(shape);
      const hit = collider?.castCollider(velocity, target, otherVelocity, 0, this.dt, false);
      const gap = hit ? (hit.time_of_impact / this.dt) * travel : 0;
      // Across a smaller gap the step finds the contact by itself.
      if (gap > CONTACT_DISTANCE) share = Math.min(share, (gap + CONTACT_DISTANCE) / travel);
    }
    return share;
  }

  private readonly considerSweep = (other: CcdSweep): void => {
    const { current } = this;
    // Only the earlier sweeps have their path for this step in the tree.
    if (other.slot >= current.slot) return;
    const { shapes } = other.native.body;
    if (!current.native.body.meets(other.native.body)) return;
    this.neighbours.push(current);
    this.neighbours.push(other);
    for (let i = 0; i < shapes.length; i++) {
      const share = this.shareUntil(shapes[i], other.velocity);
      current.share = Math.min(current.share, share);
      other.share = Math.min(other.share, share);
    }
  };
}

function shift(body: Body, direction: Readonly<Vec3>, distance: number): void {
  const { position } = body.pose;
  nativeBody(body).rigidBody.setTranslation(
    Vec3.scaleAndAdd(position, position, direction, distance),
    false,
  );
}
