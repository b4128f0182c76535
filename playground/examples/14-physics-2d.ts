/** 2D physics
 *
 * Tap to drop a ball. The seesaw turns on a hinge, and the concave cup counts what falls into it.
 * Switch on Colliders to see the shapes. */
import { BoxCollider2D, Canvas, CircleCollider2D, Color, Contact2DType } from 'cc';
import { ERigidBody2DType, Graphics, HingeJoint2D, input, Input, Label, Node } from 'cc';
import { PolygonCollider2D, RigidBody2D, size, v2, v3 } from 'cc';
import type { Collider2D, GameOptions, Scene } from 'cc';

const STEEL = new Color('#3b4a68');
const BLUE = new Color('#5aa9ff');
const COLORS = ['#2cc5a3', '#a78bfa', '#ff7a6b', '#ffc15e'].map((hex) => new Color(hex));
const MAX_BALLS = 40;

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  physics: false,
  physics2d: 'box2d',
  render: { background: new Color('#151b28') },
};

export default function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas', 0, 0).addComponent(Canvas).node;
  const label = addNode(canvas, 'Count', 0, 205).addComponent(Label);
  label.fontSize = 22;
  label.string = 'In the cup: 0';

  const cup = [-230, 100, -150, -50, 150, -50, 230, 100, 210, 100, 138, -32, -138, -32, -210, 100];
  addPolygon(canvas, 'Cup', 0, -170, cup, STEEL).type = ERigidBody2DType.Static;

  const seesaw = addPolygon(canvas, 'Seesaw', 0, 20, [-90, -6, 90, -6, 90, 6, -90, 6], BLUE);
  const hinge = seesaw.addComponent(HingeJoint2D);
  hinge.connectedBody = addNode(canvas, 'Pivot', 0, 20).addComponent(RigidBody2D);
  hinge.connectedBody.type = ERigidBody2DType.Static;
  Object.assign(hinge, { enableLimit: true, lowerAngle: -25, upperAngle: 25 });

  // A collider receives events only if its body has enabledContactListener.
  const inside = addNode(canvas, 'Inside', 0, -150).addComponent(RigidBody2D);
  inside.type = ERigidBody2DType.Static;
  inside.enabledContactListener = true;
  const sensor = inside.addComponent(BoxCollider2D);
  sensor.size = size(270, 100);
  sensor.sensor = true;
  const counted = new Set<Collider2D>();
  const show = () => (label.string = `In the cup: ${counted.size}`);
  sensor.on(Contact2DType.BEGIN_CONTACT, (_self: Collider2D, other: Collider2D) => {
    counted.add(other);
    show();
  });
  sensor.on(Contact2DType.END_CONTACT, (_self: Collider2D, other: Collider2D) => {
    counted.delete(other);
    show();
  });

  const balls = addNode(canvas, 'Balls', 0, 0);
  let dropped = 0;
  const drop = (x: number, y: number) => {
    if (balls.children.length >= MAX_BALLS) balls.children[0].destroy();
    addBall(balls, x, y, COLORS[dropped++ % COLORS.length]);
  };
  for (let i = 0; i < 8; i++) drop(((i * 47) % 130) - 70, 60 + i * 34);
  input.on(Input.EventType.TOUCH_START, (event) => {
    const { x, y } = event.getUILocation();
    const local = balls.inverseTransformPoint(v3(), v3(x, y));
    drop(local.x, local.y);
  });
}

function addBall(parent: Node, x: number, y: number, color: Color): void {
  const node = addNode(parent, 'Ball', x, y);
  node.addComponent(RigidBody2D);
  Object.assign(node.addComponent(CircleCollider2D), { radius: 14, restitution: 0.3 });
  const graphics = node.addComponent(Graphics);
  graphics.fillColor = color;
  graphics.circle(0, 0, 14);
  graphics.fill();
}

function addPolygon(parent: Node, name: string, x: number, y: number, xy: number[], color: Color) {
  const node = addNode(parent, name, x, y);
  const points = xy.flatMap((value, i) => (i % 2 ? [] : [v2(value, xy[i + 1])]));
  const body = node.addComponent(RigidBody2D);
  node.addComponent(PolygonCollider2D).points = points;
  const graphics = node.addComponent(Graphics);
  graphics.fillColor = color;
  points.forEach((point, i) => graphics[i ? 'lineTo' : 'moveTo'](point.x, point.y));
  graphics.close();
  graphics.fill();
  return body;
}

function addNode(parent: Node, name: string, x: number, y: number): Node {
  const node = new Node(name);
  node.setPosition(x, y);
  parent.addChild(node);
  return node;
}
