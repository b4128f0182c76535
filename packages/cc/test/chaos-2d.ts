import {
  BoxCollider2D,
  CircleCollider2D,
  Collider2D,
  Contact2DType,
  DistanceJoint2D,
  FixedJoint2D,
  HingeJoint2D,
  Joint2D,
  PhysicsSystem2D,
  PolygonCollider2D,
  RigidBody2D,
  size,
  v2,
} from 'cc';

const ARROW = [v2(-90, -60), v2(0, -20), v2(90, -60), v2(0, 90)];

/** The part of the chaos that gives 2D nodes colliders, bodies and joints, and changes them. */
export function chaos2D(roll, misbehave, hasDynamics) {
  // Most bodies are left to fall asleep, since waking them is the harder case.
  PhysicsSystem2D.instance.gravity = v2(0, -100);

  function addCollider(node, pairs) {
    if (roll(5) > 0) {
      const settings = { type: roll(4), gravityScale: roll(4) ? 0 : 1, linearDamping: 8 };
      Object.assign(node.addComponent(RigidBody2D), settings, {
        angularDamping: 8,
        enabledContactListener: true,
      });
    }
    const [Shape, form] = [
      [BoxCollider2D, { size: size(160, 120) }],
      [CircleCollider2D, { radius: 80 }],
      [PolygonCollider2D, { points: ARROW }],
    ][roll(3)];
    const collider = Object.assign(node.addComponent(Shape), form, { sensor: roll(3) === 0 });
    const steps = { BEGIN_CONTACT: 'begin', PRE_SOLVE: 'go on', END_CONTACT: 'end' };
    for (const [name, step] of Object.entries(steps)) {
      // Each convex part of a polygon has its own contact.
      collider.on(Contact2DType[name], (_, other, contact) => {
        pairs.note(step, contact ?? other, 'Contact2D');
      });
      collider.on(Contact2DType[name], misbehave);
    }
  }

  const withPart = (type, change) => (node, other) => {
    const part = node.getComponent(type);
    if (part) change(part, other);
  };
  const edits = [
    withPart(Collider2D, (collider) => (collider.enabled = roll(4) > 0)),
    withPart(Collider2D, (collider) => (collider.group = roll(4) ? 1 : 2)),
    withPart(Collider2D, (collider) => Object.assign(collider, { sensor: !roll(3) }).apply()),
    withPart(RigidBody2D, (body) => (body.type = roll(4))),
    withPart(RigidBody2D, (body) => (body.enabled = roll(4) > 0)),
    withPart(RigidBody2D, (body) => (body.enabledContactListener = roll(4) > 0)),
    withPart(RigidBody2D, (body) =>
      roll(6) || body.getComponent(Joint2D) ? body.sleep() : body.destroy(),
    ),
    withPart(Joint2D, (joint) => joint.destroy()),
    withPart(RigidBody2D, (body) => hasDynamics && body.applyLinearImpulseToCenter(v2(99, 99))),
    withPart(RigidBody2D, (body, other) => {
      const connectedBody = other.getComponent(RigidBody2D);
      if (!hasDynamics || connectedBody === body || body.getComponent(Joint2D)) return;
      const Joint = [DistanceJoint2D, FixedJoint2D, HingeJoint2D][roll(3)];
      body.addComponent(Joint).connectedBody = connectedBody;
    }),
    () => PhysicsSystem2D.instance.testPoint(v2(roll(800), roll(600))),
  ];
  return { addCollider, edits };
}
