// Names that Cocos still has at run time, although its types leave them out. Only projects get them.
import { Color, Node, Quat, Vec2, Vec3, Vec4, view } from '@copra/core';
import { VERSION } from '../cocos-globals';

const ARITHMETIC = { sub: 'subtract', mul: 'multiply', div: 'divide', exactEquals: 'strictEquals' };
const OF_CLASSES = {
  ...ARITHMETIC,
  scale: 'multiplyScalar',
  mag: 'len',
  sqrMag: 'lengthSqr',
  dist: 'distance',
  sqrDist: 'squaredDistance',
};
const OF_VALUES = { scale: 'multiplyScalar', mag: 'length', magSqr: 'lengthSqr' };

function addAliases(owner: object, names: Record<string, string>): void {
  for (const [old, present] of Object.entries(names)) {
    const value: unknown = Reflect.get(owner, present);
    if (value && !(old in owner)) Object.defineProperty(owner, old, { value, writable: true });
  }
}

function addNodeGetters(getters: Record<string, (node: Node) => unknown>): void {
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(Node.prototype, name, {
      configurable: true,
      get(this: Node) {
        return read(this);
      },
      // A script may keep a value of its own under the name.
      set(this: Node, value: unknown) {
        Object.defineProperty(this, name, { value, writable: true, configurable: true });
      },
    });
  }
}

export function addOldNames(): void {
  for (const Class of [Vec2, Vec3, Vec4, Quat, Color]) {
    addAliases(Class, OF_CLASSES);
    addAliases(Class.prototype, OF_VALUES);
  }
  addNodeGetters({
    childrenCount: (node) => node.children.length,
    _children: (node) => node.children,
    _active: (node) => node.active,
    _id: (node) => node.uuid,
  });
}

/** What only the global `cc` has. */
export const GLOBAL_ONLY = {
  ENGINE_VERSION: VERSION,
  get winSize() {
    return view.getVisibleSize();
  },
};
