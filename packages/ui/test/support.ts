import { _decorator, Component, EventHandler, Node, Sprite, UITransform } from 'cc';
import { createTestGame } from 'cc/testing';

/** The running test's game. Its canvas is 800 × 600, with the origin at pixel (400, 300). */
export let host;

export function useGame() {
  beforeEach(async () => {
    host = await createTestGame({ physics: false });
  });
  afterEach(() => host.end());
}

export function box(parent, width, height, x = 0, y = 0) {
  const node = new Node('box');
  node.addComponent(UITransform).setContentSize(width, height);
  node.setPosition(x, y);
  node.layer = host.canvas.layer;
  node.parent = parent;
  return node;
}

export const sprite = (parent, width, height, x = 0, y = 0) =>
  box(parent, width, height, x, y).addComponent(Sprite);

/** Adds a component, and assigns its properties once it is enabled. */
export const add = (node, type, properties = {}) =>
  Object.assign(node.addComponent(type), properties);

export const rectOf = (node) =>
  [node.x, node.y, node.width, node.height].map((value) => Math.round(value * 1e6) / 1e6 + 0);

/** The events of these types that the node receives from now on. */
export function record(node, ...types) {
  const heard = [];
  for (const type of types) node.on(type, () => heard.push(type));
  return heard;
}

export const touch = (action, x, y, id = 0) => host.touch(action, { id, x, y });

export async function drag(...path) {
  await touch('start', ...path[0]);
  for (const point of path.slice(1)) await touch('move', ...point);
  await touch('end', ...path.at(-1));
}

export const tap = (x, y) => drag([x, y]);

@_decorator.ccclass('Relay')
class Relay extends Component {
  relay = null;
}

export function handler(callback) {
  const target = new Node('relay');
  target.parent = host.scene;
  target.addComponent(Relay).relay = callback;
  return Object.assign(new EventHandler(), { target, component: 'Relay', handler: 'relay' });
}
