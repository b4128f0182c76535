import type { World as RapierWorld } from '@dimforge/rapier3d-compat';
import { geometry, Vec3 } from '@copra/core';
import { AabbTree, TreeNode } from '../../queries/aabb-tree';
import type { Shape } from '../../world/shape';
import { SlotSet } from '../../world/slot-set';
import type { World } from '../../world/world';
import { CONTACT_DISTANCE, nativeShape } from './natives';
import type { NativeBody } from './natives';

const path = /* @__PURE__ */ new geometry.AABB();
const bounds = /* @__PURE__ */ new geometry.AABB();
const vector = /* @__PURE__ */ new Vec3();

/** The next step of a body with CCD. */
export class Flight {
  readonly velocity = new Vec3();
  /** The share of the step that passes before it hits. */
  share = 1;
  readonly leaf = new TreeNode<Flight>(this);
  slot = -1;

  constructor(readonly native: NativeBody) {}
}

/**
 * Continuous collision detection. Rapier's lets two such bodies pass each other, and sink into
 * planes. So a body that a sweep shows to hit one is slowed for a step, to end it just touching, and
 * then gets its speed back. As with Rapier's own, the event and the bounce come with the next step.
 */
export class Ccd {
  private readonly flights = new SlotSet<'slot', Flight>('slot');
  private readonly paths = new AabbTree<Flight>();
  private current!: Flight;
  private dt = 0;

  constructor(
    private readonly world: World,
    private readonly rapierWorld: RapierWorld,
  ) {}

  set(native: NativeBody, isOn: boolean): void {
    const { flight } = native;
    if (isOn === (flight !== null)) return;
    native.rigidBody.enableCcd(isOn);
    if (!flight) return this.flights.add((native.flight = new Flight(native)));
    native.flight = null;
    this.flights.delete(flight);
    this.paths.remove(flight.leaf);
  }

  beforeStep(dt: number): void {
    const { flights, paths } = this;
    const { planes } = this.world.index;
    // Any other value has every body stop at static walls.
    this.rapierWorld.integrationParameters.maxCcdSubsteps = flights.size > 0 ? 1 : 0;
    if (flights.size === 0 || flights.size + planes.size === 1) return;
    this.dt = dt;
    this.rapierWorld.propagateModifiedBodyPositionsToColliders();
    for (let i = 0; i < flights.size; i++) {
      const flight = (this.current = flights.at(i));
      this.measurePath(flight);
      paths.place(flight.leaf, path);
      paths.query(path, this.considerFlight);
      for (let j = 0; j < planes.size; j++) {
        flight.share = Math.min(flight.share, this.shareUntil(planes.at(j), Vec3.ZERO));
      }
    }
    for (let i = 0; i < flights.size; i++) {
      const { share, native, velocity } = flights.at(i);
      if (share < 1) native.rigidBody.setLinvel(Vec3.multiplyScalar(vector, velocity, share), true);
    }
  }

  afterStep(): void {
    for (let i = 0; i < this.flights.size; i++) {
      const flight = this.flights.at(i);
      if (flight.share === 1) continue;
      const { rigidBody } = flight.native;
      Vec3.scaleAndAdd(vector, rigidBody.linvel(vector), flight.velocity, 1 - flight.share);
      rigidBody.setLinvel(vector, true);
      flight.share = 1;
    }
  }

  private measurePath({ native, velocity }: Flight): void {
    const { shapes, pose } = native.body;
    path.center.set(pose.position);
    path.halfExtents.set(0, 0, 0);
    for (let i = 0; i < shapes.length; i++) {
      if (shapes[i].planeSlot < 0) geometry.AABB.merge(path, path, shapes[i].readBounds(bounds));
    }
    const { x, y, z } = Vec3.multiplyScalar(vector, native.rigidBody.linvel(velocity), this.dt / 2);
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

  private readonly considerFlight = (other: Flight): void => {
    const { current } = this;
    // Only the earlier flights have their path for this step in the tree.
    if (other.slot >= current.slot) return;
    const { shapes } = other.native.body;
    for (let i = 0; i < shapes.length; i++) {
      const share = this.shareUntil(shapes[i], other.velocity);
      current.share = Math.min(current.share, share);
      other.share = Math.min(other.share, share);
    }
  };
}
