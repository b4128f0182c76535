import { jest } from '@jest/globals';
import { director, game, geometry, Node, Scene, Vec3 } from '@copra/core';
import {
  BoxCollider,
  ERigidBodyType,
  physicsPlugin,
  PhysicsSystem,
  RigidBody,
  SphereCollider,
} from '@copra/physics';

export const EVENTS = ['Trigger', 'Collision'].flatMap((family) =>
  ['Enter', 'Stay', 'Exit'].map((phase) => `on${family}${phase}`),
);

/** What scripts threw since the last step. */
const errors = [];

export async function start(options = {}) {
  await game.init({
    plugins: options ? [physicsPlugin(options)] : [],
    onError: (error) => errors.push(error),
  });
  director.runSceneImmediate(new Scene('main'));
  return PhysicsSystem.instance;
}

export function end() {
  if (game.inited) game.end();
  jest.restoreAllMocks();
  if (errors.length > 0) throw errors.splice(0)[0];
}

export function step(frames = 1, dt = 1 / 60) {
  for (let i = 0; i < frames; i++) director.tick(dt);
  if (errors.length > 0) throw errors.splice(0)[0];
}

/** Collects what is warned from now on. */
export function warnings() {
  const lines = [];
  jest.spyOn(console, 'warn').mockImplementation((line) => lines.push(line));
  return lines;
}

export const v = (x = 0, y = 0, z = 0) => new Vec3(x, y, z);
export const ray = (origin, direction) => new geometry.Ray(...origin, ...direction);
export const near = (x, y, z, digits = 2) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
});

/**
 * Puts a node with one collider in the scene. `type` gives it a weightless, undamped RigidBody with
 * the properties in `body`; all other options are assigned to the collider.
 */
export function spawn(Class, name, { at = [0, 0, 0], type, body, parent, ...properties } = {}) {
  const node = new Node(name);
  node.setPosition(...at);
  if (type) {
    const plain = { useGravity: false, linearDamping: 0, angularDamping: 0 };
    Object.assign(node.addComponent(RigidBody), { type: ERigidBodyType[type] }, plain, body);
  }
  const collider = Object.assign(node.addComponent(Class), properties, { name });
  (parent ?? director.getScene()).addChild(node);
  return collider;
}

export const box = (name, options) => spawn(BoxCollider, name, options);
export const ball = (name, options) => spawn(SphereCollider, name, options);
/** A wide slab whose top is at y = 0. */
export const floor = (options) =>
  box('floor', { at: [0, -0.5, 0], size: v(40, 1, 40), ...options });
/** A unit cube that rests on the floor. */
export const crate = (name = 'crate', { body, ...options } = {}) =>
  box(name, { type: 'DYNAMIC', at: [0, 0.5, 0], body: { useGravity: true, ...body }, ...options });

export const bodyOf = (collider) => collider.attachedRigidBody;

export function velocity(collider) {
  const out = v();
  bodyOf(collider).getLinearVelocity(out);
  return out;
}

export function spin(collider) {
  const out = v();
  bodyOf(collider).getAngularVelocity(out);
  return out;
}

/** Returns a function that gives what the collider received since its last call, Stays folded. */
export function listen(collider) {
  const heard = [];
  for (const type of EVENTS) {
    collider.on(type, ({ otherCollider }) => {
      const line = `${type.slice(2)} ${otherCollider.node.name}`;
      if (!type.endsWith('Stay') || !heard.includes(line)) heard.push(line);
    });
  }
  return () => heard.splice(0);
}
