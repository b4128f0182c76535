// Cocos empties a destroyed component's fields, and scripts test `this.node` to find that out.
import { perGame } from '../../base/per-game';
import { classNameOf } from '../../classes/class-registry';
import type { Component } from './component';

const destroyed = /* @__PURE__ */ perGame(() => [] as Component[]);

/** A built-in class keeps its own fields, since its members may still be called. */
function isPlainScript(component: Component): boolean {
  let type: unknown = component.constructor;
  while (!classNameOf(type).startsWith('cc.')) type = Object.getPrototypeOf(type);
  return classNameOf(type) === 'cc.Component';
}

/** Waits for the end of the frame, because the engine's systems still read the component's node. */
export function emptyAfterFrame(component: Component): void {
  destroyed().push(component);
}

export function emptyDestroyedComponents(): void {
  const waiting = destroyed();
  for (let component = waiting.pop(); component; component = waiting.pop()) {
    for (const key of isPlainScript(component) ? Object.keys(component) : ['node']) {
      if (typeof Reflect.get(component, key) === 'object') Reflect.set(component, key, null);
    }
  }
}
