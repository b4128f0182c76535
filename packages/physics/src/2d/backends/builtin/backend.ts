import { Rect } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import { Change, ChangeQueue, List } from '@copra/core/internal';
import type { Collider2D } from '../../components/collider-2d';
import { Contact2DType } from '../../enums';
import { cornersOf } from '../../geometry/intersection-2d';
import type { World2D } from '../../world';
import type { Backend2D } from '../backend';
import { BuiltinShape } from './shape';
import { ShapeGroup } from './shape-group';

/** Finds the overlaps of colliders that changed. It moves nothing. */
export class BuiltinBackend2D implements Backend2D {
  readonly dynamics = null;
  readonly shapes = new Set<BuiltinShape>();
  private readonly changes = new ChangeQueue<BuiltinShape>(Change.Transform);
  private readonly groups: ShapeGroup[] = [];
  // Pairs that a step has found, as two items each.
  private readonly begun = new List<BuiltinShape>();
  private readonly ended = new List<BuiltinShape>();
  private seeker!: BuiltinShape;
  private added = 0;

  constructor(private readonly world: World2D) {}

  addShape(collider: Collider2D): BuiltinShape {
    const shape = new BuiltinShape(this, collider, this.added++);
    shape.watch = this.changes.watch(collider.node, shape);
    shape.group = this.groupOf(collider.group);
    this.shapes.add(shape);
    this.refresh(shape);
    return shape;
  }

  removeShape(shape: BuiltinShape): void {
    this.shapes.delete(shape);
    shape.group.remove(shape);
    if (shape.touching.size === 0) return;
    this.world.defer(() => {
      for (const other of shape.touching) this.end(shape, other);
    });
  }

  readNodes(): void {
    this.changes.drain(this.refresh);
  }

  step(): void {
    const { groups } = this;
    this.readNodes();
    for (let i = 0; i < groups.length; i++) this.readMask(groups[i]);
    for (let i = 0; i < groups.length; i++) {
      for (let j = i; j < groups.length; j++) this.findOverlaps(groups[i], groups[j]);
      this.findSeparations(groups[i]);
      groups[i].moved.clear();
    }
    this.world.defer(this.sendEvents);
  }

  testPoint(point: Readonly<IVec2Like>): Collider2D[] {
    return this.search(new Rect(point.x, point.y, 0, 0), ({ outline }) => outline.contains(point));
  }

  testAABB(rect: Readonly<Rect>): Collider2D[] {
    return this.search(rect, ({ outline }) => outline.overlapsPolygon(cornersOf(rect)));
  }

  private search(bounds: Readonly<Rect>, accepts: (shape: BuiltinShape) => boolean): Collider2D[] {
    const found: BuiltinShape[] = [];
    for (const group of this.groups) group.search(bounds, (shape) => found.push(shape));
    found.sort((a, b) => a.order - b.order);
    return found.filter(accepts).map(({ collider }) => collider);
  }

  private groupOf(bits: number): ShapeGroup {
    let group = this.groups.find((each) => each.bits === bits);
    if (!group) this.groups.push((group = new ShapeGroup(bits, this.world.maskFor(bits))));
    return group;
  }

  private readonly refresh = (shape: BuiltinShape): void => {
    let { group } = shape;
    if (group.bits !== shape.collider.group) {
      group.remove(shape);
      group = this.groupOf(shape.collider.group);
    }
    shape.measure();
    group.place(shape);
  };

  private readMask(group: ShapeGroup): void {
    const mask = this.world.maskFor(group.bits);
    if (mask === group.mask) return;
    group.mask = mask;
    for (let i = 0; i < group.members.size; i++) group.moved.add(group.members.at(i));
  }

  private findOverlaps(a: ShapeGroup, b: ShapeGroup): void {
    if (!a.meets(b)) return;
    const large = a.members.size > b.members.size ? a : b;
    const small = large === a ? b : a;
    if (small.members.size === 0) return;
    // If much of the large group moved, letting all of it search costs less than updating its tree.
    if (a !== b && large.moved.size * 2 >= large.members.size)
      return this.seek(large.members, small);
    this.seek(a.moved, b);
    if (a !== b) this.seek(b.moved, a);
  }

  private seek(seekers: ShapeGroup['moved' | 'members'], group: ShapeGroup): void {
    for (let i = 0; i < seekers.size; i++) {
      this.seeker = seekers.at(i);
      group.search(this.seeker.bounds, this.testPair);
    }
  }

  private readonly testPair = (other: BuiltinShape): void => {
    const { seeker } = this;
    if (seeker.collider.node === other.collider.node || seeker.touching.has(other)) return;
    if (!seeker.overlaps(other)) return;
    this.begun.push(seeker);
    this.begun.push(other);
  };

  private findSeparations({ moved }: ShapeGroup): void {
    for (let i = 0; i < moved.size; i++) {
      this.seeker = moved.at(i);
      if (this.seeker.touching.size > 0) this.seeker.touching.forEach(this.testSeparation);
    }
  }

  private readonly testSeparation = (other: BuiltinShape): void => {
    const { seeker } = this;
    if (seeker.group.meets(other.group) && seeker.overlaps(other)) return;
    this.ended.push(seeker);
    this.ended.push(other);
  };

  private readonly sendEvents = (): void => {
    const { begun, ended } = this;
    for (let i = 0; i < ended.length; i += 2) this.end(ended.at(i), ended.at(i + 1));
    for (let i = 0; i < begun.length; i += 2) this.begin(begun.at(i), begun.at(i + 1));
    ended.truncate(0);
    begun.truncate(0);
  };

  // Both sides may have found a pair, and a listener may have removed a side since.
  private begin(a: BuiltinShape, b: BuiltinShape): void {
    if (a.isRemoved || b.isRemoved || a.touching.has(b)) return;
    a.touching.add(b);
    b.touching.add(a);
    this.send(Contact2DType.BEGIN_CONTACT, a, b);
  }

  private end(a: BuiltinShape, b: BuiltinShape): void {
    if (!a.touching.delete(b)) return;
    b.touching.delete(a);
    this.send(Contact2DType.END_CONTACT, a, b);
  }

  private send(type: string, one: BuiltinShape, other: BuiltinShape): void {
    const { world } = this;
    const a = (one.order > other.order ? one : other).collider;
    const b = (one.order > other.order ? other : one).collider;
    world.send(world.system, type, a, b, null);
    world.send(a, type, a, b, null);
    world.send(b, type, b, a, null);
  }
}
