import { Camera, Layers, MeshRenderer, Node, primitives, utils } from 'cc';
import { createTestGame } from 'cc/testing';
import type { TestGame } from 'cc/testing';

export const TOUCH = ['touchstart', 'touchmove', 'touchend', 'touchcancel'];
export const HOVER = ['mouseenter', 'mouseleave'];

/** Adds a rectangle. On the test game's canvas, (0, 0) is the pixel (400, 300). */
export function box(parent: Node, name: string, x = 0, y = 0, width = 100, height = width): Node {
  const node = new Node(name);
  node.layer = Layers.Enum.UI_2D;
  node.setPosition(x, y);
  node.setContentSize(width, height);
  parent.addChild(node);
  return node;
}

export function empty(parent: Node, name: string, x = 0, y = 0, z = 0): Node {
  const node = new Node(name);
  node.setPosition(x, y, z);
  parent.addChild(node);
  return node;
}

/** Adds a mesh that is one unit wide. */
export function cube(parent: Node, name: string, x = 0, y = 0, z = 0): Node {
  const node = empty(parent, name, x, y, z);
  node.addComponent(MeshRenderer).mesh = utils.MeshUtils.createMesh(primitives.box());
  return node;
}

/** Adds a camera that looks at the origin from z = 10. */
export function camera(parent: Node): Camera {
  return empty(parent, 'camera', 0, 0, 10).addComponent(Camera);
}

export const finger = (x = 400, y = 300, id = 0) => ({ id, x, y });

/** Gives each test of a file a test game, and a log of the events that nodes receive. */
export function useStage(options = {}) {
  const log = [];
  const stage = {
    log,
    /** Logs `name type` for each event of these types that reaches the nodes. */
    watch(types: string[], ...nodes: Node[]) {
      for (const node of nodes) {
        for (const type of types) node.on(type, () => log.push(`${node.name} ${type}`));
      }
    },
    /** The log since the last call. */
    heard: () => log.splice(0),
    async restart(overrides = {}) {
      stage.end?.();
      log.splice(0);
      Object.assign(stage, await createTestGame({ physics: false, ...options, ...overrides }));
    },
  } as TestGame & Record<string, any>;
  beforeEach(() => stage.restart());
  afterEach(() => stage.end());
  return stage;
}
