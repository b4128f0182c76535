import type { AABB } from '@copra/core/internal';
import type { Collider } from '../components/collider';
import { SHAPE } from '../components/keys';
import { shapesOf } from '../components/physics-material';
import type { PhysicsMaterial } from '../components/physics-material';
import type { ShapePart } from '../components/shape-part';
import type { Pair } from '../events/pair';
import { NO_NODE } from '../queries/aabb-tree';
import { Pose } from '../shapes/pose';
import { Solid } from '../shapes/solid';
import type { Body } from './body';
import type { World } from './world';

const pose = /* @__PURE__ */ new Pose();

const hasPairs = (shape: Shape): boolean => !!shape.pairs?.size;

/** One unbroken stay of a collider in the world, as a trigger or as a solid. */
export class Shape {
  readonly solid = new Solid();
  readonly isTrigger: boolean;
  material: PhysicsMaterial;
  isAlive = true;
  /** Its pairs, by the other shape. */
  pairs: Map<Shape, Pair> | null = null;
  /** The back end's own. */
  native: unknown = null;
  leaf = NO_NODE;
  indexSlot = -1;
  planeSlot = -1;
  backendSlot = -1;
  tileSlot = -1;
  private isOffset = false;
  private audience: readonly ShapePart[] | null = null;

  constructor(
    private readonly world: World,
    readonly body: Body,
    /** A character controller has a shape too, but no material, and it is no trigger. */
    readonly collider: ShapePart & Partial<Pick<Collider, 'isTrigger' | 'sharedMaterial'>>,
  ) {
    this.isTrigger = collider.isTrigger ?? false;
    this.material = collider.sharedMaterial ?? world.defaultMaterial;
    shapesOf(this.material).add(this);
  }

  /** A list of its collider alone. */
  get ownAudience(): readonly ShapePart[] {
    return (this.audience ??= [this.collider]);
  }

  /** Its pose in the world, to be read only: `scratch`, or the body's own where they are the same. */
  readPose(scratch: Pose): Pose {
    const { pose } = this.body;
    return this.isOffset ? scratch.compose(pose, this.solid.offset) : pose;
  }

  setSolid(solid: Solid): void {
    this.solid.copy(solid);
    this.isOffset = !solid.offset.isIdentity;
  }

  readBounds(out: AABB): AABB {
    return this.solid.readBounds(this.readPose(pose), out);
  }

  /** Takes the collider's material, or that material's new values. */
  updateMaterial(): void {
    const material = this.collider.sharedMaterial ?? this.world.defaultMaterial;
    if (material !== this.material) {
      shapesOf(this.material).delete(this);
      shapesOf((this.material = material)).add(this);
    }
    this.world.backend.dynamics?.setMaterial(this);
  }

  /** Leaves the world for good. Queries miss it at once, and its Exits follow the next step. */
  retire(): void {
    const { world, body } = this;
    this.isAlive = false;
    this.collider[SHAPE] = null;
    shapesOf(this.material).delete(this);
    body.shapes = body.shapes.filter((shape) => shape !== this);
    if (this.pairs?.size) body.retiredShapes = [...body.retiredShapes.filter(hasPairs), this];
    world.backend.removeShape(this);
    world.index.remove(this);
    world.pairs.endAll(this);
  }
}
