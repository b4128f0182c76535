import { classByName, classNameOf, placeholders } from '../../classes/class-registry';
import { getClassMetadata, singletonBaseOf } from '../../classes/metadata';
import { DESTROYED, DESTROYING, DESTROY_PENDING, IS_SCENE } from '../../object/flags';
import { pathOf, wrongClass } from '../../base/errors';
import { refuse } from '../../base/strictness';
import type { AbstractConstructor, Constructor } from '../../base/types';
import { childrenOf } from '../node/child-list';
import { Component } from './component';
import type { ComponentType } from './component';
import { load, preload, syncRunning } from './lifecycle';
import type { Node } from '../node/node';
import { notify } from '../events/node-events';

type ComponentClass = Constructor<Component>;

export const NO_COMPONENTS: readonly Component[] = /* @__PURE__ */ Object.freeze([]);

const IMPORT_CYCLE = ' (a class is undefined while its module is part of an import cycle)';

/** The class to search for: undefined for a name that nothing is registered under. */
function searchClass(node: Node, type: ComponentType | string): AbstractConstructor | undefined {
  if (typeof type === 'function') return type;
  if (typeof type === 'string') return classByName(type) ?? placeholders.get(type);
  refuse(wrongClass(node, `a component is found by its class or name${IMPORT_CYCLE}`, type));
  return undefined;
}

function firstOn(node: Node, type: AbstractConstructor): Component | null {
  const components = node._components ?? NO_COMPONENTS;
  for (let i = 0; i < components.length; i++)
    if (components[i] instanceof type) return components[i];
  return null;
}

function firstBelow(node: Node, type: AbstractConstructor): Component | null {
  for (const child of childrenOf(node)) {
    const found = firstOn(child, type) ?? firstBelow(child, type);
    if (found) return found;
  }
  return null;
}

function collect(node: Node, type: AbstractConstructor, deep: boolean, found: Component[]): void {
  for (const each of node._components ?? NO_COMPONENTS) if (each instanceof type) found.push(each);
  if (deep) for (const child of childrenOf(node)) collect(child, type, true, found);
}

/** @param below Searches the descendants, depth first, instead of the node. */
export function findComponent(
  node: Node,
  type: ComponentType | string,
  below: boolean,
): Component | null {
  const wanted = searchClass(node, type);
  if (!wanted) return null;
  return below ? firstBelow(node, wanted) : firstOn(node, wanted);
}

/** @param deep Searches the descendants as well as the node. */
export function findComponents(
  node: Node,
  type: ComponentType | string,
  deep: boolean,
): Component[] {
  const wanted = searchClass(node, type);
  const found: Component[] = [];
  if (wanted) collect(node, wanted, deep, found);
  return found;
}

function classToAdd(node: Node, type: unknown): ComponentClass {
  const found = typeof type === 'string' ? classByName(type) : type;
  if (typeof type === 'string' && !found) {
    throw new TypeError(
      `${pathOf(node)}: no class is registered as '${type}'.\n` +
        `Import its file, and give it @ccclass('${type}').`,
    );
  }
  if (
    found === Component ||
    (typeof found === 'function' && found.prototype instanceof Component)
  ) {
    return found as ComponentClass;
  }
  const hint = found === undefined ? IMPORT_CYCLE : '';
  throw wrongClass(node, `addComponent needs a class that extends Component${hint}`, found);
}

function lasting(node: Node, type: AbstractConstructor): Component | undefined {
  return node._components?.find(
    (each) => each instanceof type && !(each._objFlags & DESTROY_PENDING),
  );
}

/** Lists `type` after whatever it requires and the node lacks. Changes nothing, so it may throw. */
function plan(
  node: Node,
  type: ComponentClass,
  seen: ComponentClass[],
  order: ComponentClass[],
): void {
  const singleton = singletonBaseOf(type);
  if (singleton && lasting(node, singleton)) {
    refuse(
      new Error(
        `${pathOf(node)}: cannot add ${classNameOf(type)}, as the node may have only one ` +
          `${classNameOf(singleton)}.\nUse getComponent to get the one it has.`,
      ),
    );
  }
  seen.push(type);
  for (const each of getClassMetadata(type).requireComponent ?? []) {
    if (!each) {
      refuse(wrongClass(node, `requireComponent needs a class${IMPORT_CYCLE}`, each));
      continue;
    }
    const required = classToAdd(node, each);
    const planned = seen.some((other) => other === required || other.prototype instanceof required);
    if (!planned && !lasting(node, required)) plan(node, required, seen, order);
  }
  order.push(type);
}

/** Puts a component on a node, without emitting an event. */
export function attachComponent(node: Node, component: Component): void {
  component.node = node;
  // A new array, so that a loop over `node.components` is safe from what its body adds.
  node._components = node._components ? [...node._components, component] : [component];
  component.__onAttached?.();
}

/** Attaches a component, and loads and enables it if the node is active. */
export function installComponent(node: Node, component: Component): void {
  if (node._objFlags & (DESTROYING | DESTROYED)) {
    throw new Error(
      `${pathOf(node)}: cannot add a component to a destroyed node. Check isValid first.`,
    );
  }
  if (node._objFlags & IS_SCENE) {
    throw new Error(`${pathOf(node)}: a scene has no components. Add it to a node in the scene.`);
  }
  attachComponent(node, component);
  notify(node, 'component-added', component);
  preload(component);
  load(component);
  syncRunning(component);
}

export function addComponent(node: Node, type: ComponentClass | string): Component {
  const Class = classToAdd(node, type);
  // Only Cocos's editor refuses these, so scripts add a UITransform to a node that has one.
  const present = singletonBaseOf(Class) && lasting(node, Class);
  if (present && classNameOf(Class).startsWith('cc.')) return present;
  const order: ComponentClass[] = [];
  plan(node, Class, [], order);
  const components = order.map((Each) => new Each());
  const last = components.length - 1;
  components.forEach((component, i) => {
    // An earlier one's `onLoad` may have added what was missing.
    if (i === last || !lasting(node, order[i])) installComponent(node, component);
  });
  return components[last];
}
