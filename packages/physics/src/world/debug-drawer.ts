import { Color, Quat, Vec3 } from '@copra/core';
import type { LineSink, LineSource } from '@copra/core/internal';
import { AABB } from '@copra/core/internal';
import { EColliderType, EPhysicsDrawFlags, ERigidBodyType } from '../enums';
import { ContactList } from '../events/contacts';
import type { Pair } from '../events/pair';
import { Pen } from '../shapes/outline';
import { Pose } from '../shapes/pose';
import type { Joint } from './joint';
import type { Shape } from './shape';
import type { World } from './world';

const CONTACT_NORMAL_LENGTH = 0.4;

/** Shows the world as the simulation has it, in lines. */
export class DebugDrawer implements LineSource {
  flags: number = EPhysicsDrawFlags.NONE;
  constraintSize = 0.3;
  private readonly colors = {
    awake: new Color('#4ade80'),
    asleep: new Color('#94a3b8'),
    kinematic: new Color('#38bdf8'),
    static: new Color('#f1f5f9'),
    trigger: new Color('#facc15'),
    bounds: new Color('#c084fc'),
    joint: new Color('#fb923c'),
    contact: new Color('#f43f5e'),
  };
  private readonly pen = new Pen();
  private readonly pose = new Pose();
  private readonly normal = new Vec3();
  private readonly bounds = new AABB();
  private readonly contacts: ContactList;
  private sink!: LineSink;

  constructor(private readonly world: World) {
    this.contacts = new ContactList(world);
  }

  writeLines(sink: LineSink): void {
    if (this.flags === 0) return;
    const { bodies } = this.world;
    this.sink = sink;
    for (let i = 0; i < bodies.size; i++) {
      const body = bodies.at(i);
      const { shapes, joints } = body;
      for (let j = 0; j < shapes.length; j++) this.drawShape(shapes[j]);
      if (!(this.flags & EPhysicsDrawFlags.CONSTRAINT)) continue;
      for (let j = 0; j < joints.length; j++) if (joints[j].a === body) this.drawJoint(joints[j]);
    }
  }

  private colorOf({ isTrigger, body }: Shape): Color {
    const { colors } = this;
    if (isTrigger) return colors.trigger;
    if (body.type === ERigidBodyType.STATIC) return colors.static;
    if (body.type === ERigidBodyType.KINEMATIC) return colors.kinematic;
    return body.hasAdvanced ? colors.awake : colors.asleep;
  }

  private drawShape(shape: Shape): void {
    const { flags, pen, pose, sink } = this;
    if (flags & EPhysicsDrawFlags.WIRE_FRAME) {
      pen.begin(sink, shape.readPose(pose), this.colorOf(shape)).solid(shape.solid);
    }
    if (flags & EPhysicsDrawFlags.AABB && shape.solid.kind !== EColliderType.PLANE) {
      const { center, halfExtents } = shape.readBounds(this.bounds);
      pose.position.set(center);
      Quat.identity(pose.rotation);
      pen.begin(sink, pose, this.colors.bounds).box(halfExtents);
    }
    if (flags & EPhysicsDrawFlags.CONTACT) shape.pairs?.forEach(this.drawContacts);
  }

  private drawJoint({ a, b, frameA, frameB }: Joint): void {
    const { pen, pose, sink, colors } = this;
    pen.begin(sink, pose.compose(a.pose, frameA), colors.joint).cross(this.constraintSize);
    sink.addLine(a.pose.position, pose.position, colors.joint);
    if (b) sink.addLine(b.pose.position, pose.compose(b.pose, frameB).position, colors.joint);
  }

  private readonly drawContacts = (pair: Pair, other: Shape): void => {
    if (pair.isTrigger || !pair.isTouching || other !== pair.b) return;
    const { pen, pose, normal } = this;
    const contacts = this.contacts.read(pair);
    Quat.identity(pose.rotation);
    for (let i = 0; i < contacts.length; i++) {
      contacts[i].getWorldPointOnB(pose.position);
      const { x, y, z } = Vec3.multiplyScalar(normal, contacts[i].normal, CONTACT_NORMAL_LENGTH);
      pen.begin(this.sink, pose, this.colors.contact).moveTo(0, 0, 0).lineTo(x, y, z).cross(0.06);
    }
  };
}
