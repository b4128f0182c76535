import { jest } from '@jest/globals';
import {
  BoxCollider2D,
  CircleCollider2D,
  Contact2DType,
  ERigidBody2DType,
  game,
  Node,
  PolygonCollider2D,
  RigidBody2D,
  Size,
  v2,
} from 'cc';
import { createTestGame } from 'cc/testing';

export const { BEGIN_CONTACT, END_CONTACT, POST_SOLVE } = Contact2DType;
export const { Static, Kinematic, Dynamic, Animated } = ERigidBody2DType;

export let host;

export async function start(physics2d = 'box2d', options = {}) {
  host = await createTestGame({ physics: false, physics2d, ...options });
}

export function end() {
  if (game.inited) host.end();
  jest.restoreAllMocks();
}

/** Collects what is warned from now on. */
export function warnings() {
  const lines = [];
  jest.spyOn(console, 'warn').mockImplementation((line) => lines.push(line));
  return lines;
}

/** Adds a node with a 32-pixel box, a circle or a polygon. A body is weightless and listens. */
export function add(
  name,
  x,
  y,
  { type, body, parent = host.scene, size = [32, 32], ...rest } = {},
) {
  const node = new Node(name);
  node.setPosition(x, y);
  if (type !== undefined) {
    const defaults = { type, gravityScale: 0, enabledContactListener: true };
    Object.assign(node.addComponent(RigidBody2D), defaults, body);
  }
  const Shape = rest.points ? PolygonCollider2D : rest.radius ? CircleCollider2D : BoxCollider2D;
  const collider = Object.assign(node.addComponent(Shape), rest);
  if (Shape === BoxCollider2D) collider.size = new Size(...size);
  node.parent = parent;
  return collider;
}

/** A list that grows by `begin NAME` and `end NAME` for the other side of each contact. */
export function record(collider) {
  const events = [];
  collider.on(BEGIN_CONTACT, (_, other) => events.push(`begin ${other.node.name}`));
  collider.on(END_CONTACT, (_, other) => events.push(`end ${other.node.name}`));
  return events;
}

export const pointsOf = (pairs) => pairs.map(([x, y]) => v2(x, y));

export const rounded = ({ x, y }) => [Math.round(x) + 0, Math.round(y) + 0];

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
