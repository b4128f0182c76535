import { Vec3 } from '@copra/core';
import { BoxShape, CircleShape, PolygonShape, Settings } from 'planck';
import type { Fixture, Shape } from 'planck';
import { PhysicsGroup } from '../../../enums';
import type { Collider2D } from '../../components/collider-2d';
import { ECollider2DType, PHYSICS_2D_PTM_RATIO as PTM } from '../../enums';
import { convexParts, signedArea, simplify } from '../../geometry/convex-parts';
import { Outline } from '../../geometry/outline';
import { describe, handle, keepSane } from '../backend';
import type { Shape2D } from '../backend';
import type { Box2DBackend } from './backend';
import type { Box2DBody } from './body';
import { NativeBody } from './simulation';

/** The least radius or half side, in metres. planck divides by a shape's area. */
const LEAST_SIZE = 1e-4;
/** A lower density counts as none, since the inverse of its mass could overflow. */
const LEAST_DENSITY = 1e-12;

const vector = /* @__PURE__ */ new Vec3();
const measured = /* @__PURE__ */ new Outline();

/** Makes planck's shapes for an outline in metres. */
function shapesOf(outline: Outline, type: ECollider2DType): Shape[] {
  const { points, radius } = outline;
  if (points.length === 0) return [];
  if (outline.isCircle) return [new CircleShape(points[0], Math.max(radius, LEAST_SIZE))];
  if (type === ECollider2DType.BOX) {
    const [low, , high] = points;
    const half = (side: number): number => Math.max(Math.abs(side) / 2, LEAST_SIZE);
    const center = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
    return [new BoxShape(half(high.x - low.x), half(high.y - low.y), center)];
  }
  // planck turns a polygon whose points nearly coincide into a large box, so those are left out.
  return convexParts(points, Settings.maxPolygonVertices)
    .map((part) => simplify(part, Settings.linearSlop / 2))
    .filter((part) => part.length > 2)
    .map((part) => new PolygonShape(part));
}

/** The counterpart of an enabled collider: one fixture for each convex part. */
export class Box2DShape implements Shape2D {
  fixtures: Fixture[] = [];
  /** Null for a collider with no RigidBody2D, which has a static planck body of its own. */
  body: Box2DBody | null = null;
  isRemoved = false;
  private native: NativeBody | null = null;
  /** In metres, in the body's space. */
  private readonly outline = new Outline();
  private material = '';

  constructor(
    private readonly backend: Box2DBackend,
    readonly collider: Collider2D,
  ) {}

  /** Whether its collider receives contact events. */
  get isListening(): boolean {
    return this.body !== null && this.body.component.enabledContactListener;
  }

  invalidate(): void {
    // As in Cocos, a new form waits for `apply`.
  }

  apply(): void {
    const body = this.collider.body?.[handle] ?? null;
    const rebuild = (): void => {
      this.destroyFixtures();
      if (!this.isRemoved) this.createFixtures();
    };
    // A body that is not in the world yet gets its mass at once, even in a listener.
    if (body && (this.native === null || this.body === body)) body.change(rebuild);
    else this.backend.world.defer(rebuild);
  }

  applyIfChanged(): void {
    const isSame =
      this.material === this.readMaterial() && this.measure(measured).equals(this.outline);
    if (!isSame) this.apply();
  }

  regroup(): void {
    this.backend.world.defer(() => {
      const categoryBits = this.readGroup();
      const filter = {
        groupIndex: 0,
        categoryBits,
        maskBits: this.backend.world.maskFor(categoryBits),
      };
      for (const fixture of this.fixtures) fixture.setFilterData(filter);
      if (this.native && !this.body?.isNew) this.backend.simulation.touch(this.native);
    });
  }

  remove(): void {
    this.isRemoved = true;
    this.backend.shapes.delete(this);
    this.detach();
  }

  /** Takes it out of the world until its next `apply`. */
  detach(): void {
    const destroy = (): void => this.destroyFixtures();
    if (this.body) this.body.change(destroy);
    else this.backend.world.defer(destroy);
  }

  readOutline(out: Outline): Outline {
    const { collider, native } = this;
    if (!native) return collider[describe](out).toWorld(collider.node);
    const { p, q } = native.getTransform();
    const cos = q.c * PTM;
    const sin = q.s * PTM;
    return out.copy(this.outline).transform(cos, sin, -sin, cos, p.x * PTM, p.y * PTM);
  }

  private readGroup(): number {
    const { group } = this.collider;
    return group === PhysicsGroup.DEFAULT && this.body ? this.body.component.group : group;
  }

  private readMaterial(): string {
    const { density, sensor, friction, restitution } = this.collider;
    const mask = this.backend.world.maskFor(this.readGroup());
    return [density, sensor, friction, restitution, mask].join();
  }

  private measure(out: Outline): Outline {
    const { collider } = this;
    let { x, y } = collider.node.getWorldScale(vector);
    // As in Cocos, a negative scale mirrors only polygons.
    if (collider.TYPE !== ECollider2DType.POLYGON) [x, y] = [Math.abs(x), Math.abs(y)];
    collider[describe](out).transform(x, 0, 0, y, 0, 0);
    if (!this.body) {
      collider.node.getWorldPosition(vector);
      out.transform(1, 0, 0, 1, vector.x, vector.y);
    }
    return keepSane(out, collider).transform(1 / PTM, 0, 0, 1 / PTM, 0, 0);
  }

  private createFixtures(): void {
    const { collider, backend } = this;
    const body = (this.body = collider.body?.[handle] ?? null);
    const native = (this.native = body?.native ?? new NativeBody(backend.simulation, {}));
    body?.shapes.add(this);
    this.material = this.readMaterial();
    const outline = this.measure(this.outline);
    const area = outline.radius ** 2 + Math.abs(signedArea(outline.points));
    const hasMass = area > LEAST_SIZE ** 2 && collider.density > LEAST_DENSITY;
    const options = {
      userData: this,
      density: hasMass ? collider.density : 0,
      isSensor: collider.sensor,
      friction: collider.friction,
      restitution: collider.restitution,
      filterCategoryBits: this.readGroup(),
      filterMaskBits: backend.world.maskFor(this.readGroup()),
    };
    this.fixtures = shapesOf(outline, collider.TYPE).map((shape) =>
      native.createFixture(shape, options),
    );
    if (!body) native.setActive(true);
    else if (!body.isNew) backend.simulation.touch(native);
  }

  private destroyFixtures(): void {
    const { fixtures, native } = this;
    this.fixtures = [];
    for (const fixture of fixtures) native!.destroyFixture(fixture);
    if (this.body) this.body.shapes.delete(this);
    else native?.setActive(false);
    this.body = this.native = null;
  }
}

export function shapeOf(fixture: Fixture): Box2DShape {
  return fixture.getUserData() as Box2DShape;
}
