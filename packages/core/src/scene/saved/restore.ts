import { badValue, pathOf } from '../../base/errors';
import { classByName, classNameOf } from '../../classes/class-registry';
import { brokenRule } from '../../classes/field';
import { getClassMetadata } from '../../classes/metadata';
import type { IPropertyOptions } from '../../classes/metadata';
import type { Rule } from '../../classes/rules';
import { classById } from '../../base/script-scope';
import { ValueType } from '../../math';
import { Asset } from '../../object/asset';
import { Component } from '../component/component';
import { attachComponent } from '../component/component-list';
import { childListOf, MAX_DEPTH } from '../node/hierarchy';
import { Node } from '../node/node';
import { Scene } from '../node/scene';
import { MissingScript, placeholderClass } from './missing-script';
import { finishNode, NODE_FIELDS } from './saved-node';
import type { SavedObject, SavedOverride, SavedTree } from './saved-tree';
import { restorePlainValue } from './saved-values';

export interface RestoreContext {
  /** A loaded dependency, or null if it is missing. */
  asset(uuid: string): Asset | null;
  /** Reports a problem, after which restoring goes on. */
  report(message: string): void;
  /** Reports what a script's constructor or setter threw. */
  reportThrown(error: unknown, activity: string): void;
}

type Fields = Record<string, unknown>;

/** How deep data may nest inside one component. */
const MAX_NESTING = 200;
/** The longest list that an override may ask for. */
const MAX_LIST = 1_000_000;
const UNSAFE_KEYS = ['__proto__', 'prototype', 'constructor'];

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/**
 * Turns saved objects into live ones. It makes every node and component first, and then fills
 * their storage without calling a setter. What it cannot use, it reports.
 */
export class Restorer {
  private readonly made = new Map<SavedObject, unknown>();
  private readonly eulers = new Map<Node, unknown>();
  private readonly components: [Component, SavedObject][] = [];
  /** The node whose data is being read, for messages. */
  private place: Node | null = null;
  private nesting = 0;

  constructor(
    private readonly context: RestoreContext,
    private readonly objects: readonly SavedObject[] = [],
  ) {}

  restoreTree(overrides: SavedTree['overrides'] = []): Node {
    const [saved = {}] = this.objects;
    const root = this.makeNode(saved, null, 1);
    if (root instanceof Scene) {
      root.autoReleaseAssets = !!saved.autoReleaseAssets;
      const globals = this.follow(saved._globals);
      if (globals) this.fill(root.globals, globals, true);
    }
    // A reference to a node outside the tree adds that node's components to the list.
    let filled = 0;
    const fillComponents = (): void => {
      while (filled < this.components.length) {
        const [component, data] = this.components[filled++];
        this.place = component.node;
        this.fill(component, data);
      }
    };
    fillComponents();
    for (const override of overrides) this.applyOverride(override);
    fillComponents();
    for (const [node, euler] of this.eulers) finishNode(node, euler);
    return root;
  }

  restoreValue(value: unknown): unknown {
    if (!isObject(value)) return value;
    if (this.nesting >= MAX_NESTING) {
      this.report(`data is nested more than ${MAX_NESTING} levels deep. The rest is left out.`);
      return null;
    }
    this.nesting++;
    const restored = Array.isArray(value)
      ? value.map((item) => this.restoreValue(item))
      : this.restoreObject(value);
    this.nesting--;
    return restored;
  }

  private restoreObject(value: Fields): unknown {
    if ('__uuid__' in value) {
      const asset = this.context.asset(String(value.__uuid__));
      if (!asset)
        this.report(`the asset ${value.__uuid__} is missing or not supported, so it is null.`);
      return asset;
    }
    const saved = this.follow(value);
    if (!saved) return null;
    if (this.made.has(saved)) return this.made.get(saved);
    const plain = restorePlainValue(saved);
    if (plain) return plain;
    if (saved.__type__ === 'cc.Node') return this.makeNode(saved, null, 1);
    const Class = this.classOf(saved);
    // No node lists this component, so it has been removed.
    if (Class?.prototype instanceof Component || Class?.prototype instanceof Node) return null;
    const instance = Class && this.construct(Class);
    const object = (instance ?? {}) as Fields;
    this.made.set(saved, object);
    if (instance) return this.fill(instance, saved);
    if (saved.__type__)
      this.report(`there is no class ${saved.__type__}, so its data stays plain.`);
    for (const [key, item] of Object.entries(saved)) {
      if (key !== '__type__' && key !== '__proto__') object[key] = this.restoreValue(item);
    }
    return object;
  }

  /** The object that `{ __id__ }` names, or the object itself. */
  private follow(value: unknown): SavedObject | undefined {
    if (!isObject(value)) return undefined;
    const saved: unknown = '__id__' in value ? this.objects[Number(value.__id__)] : value;
    return isObject(saved) ? saved : undefined;
  }

  private classOf({ __type__: type }: SavedObject): (new () => object) | undefined {
    if (typeof type !== 'string') return undefined;
    return (classById(type) ?? classByName(type)) as (new () => object) | undefined;
  }

  private construct<T>(Class: new () => T): T | undefined {
    try {
      return new Class();
    } catch (error) {
      this.context.reportThrown(error, `${this.where()}new ${classNameOf(Class)}`);
      return undefined;
    }
  }

  private makeNode(saved: SavedObject, parent: Node | null, depth: number): Node {
    const node = saved.__type__ === 'cc.Scene' && this.made.size === 0 ? new Scene() : new Node('');
    this.made.set(saved, node);
    node._parent = parent;
    if (parent) childListOf(parent).append(node);
    const outer = this.place;
    this.place = node;
    for (const key in NODE_FIELDS) if (key in saved) this.storeNodeField(node, key, saved[key]);
    this.eulers.set(node, this.follow(saved._euler));
    for (const reference of node instanceof Scene ? [] : listIn(saved._components)) {
      const data = this.follow(reference);
      if (data && !this.made.has(data)) this.makeComponent(data, node);
    }
    const children = listIn(saved._children);
    if (depth >= MAX_DEPTH && children.length > 0) {
      this.report(`the tree is more than ${MAX_DEPTH} levels deep. The rest is left out.`);
    } else {
      for (const reference of children) {
        const child = this.follow(reference);
        if (child && !this.made.has(child)) this.makeNode(child, node, depth + 1);
      }
    }
    this.place = outer;
    return node;
  }

  private storeNodeField(node: Node, key: string, saved: unknown): void {
    const value = this.follow(saved) ?? saved;
    if (NODE_FIELDS[key](node, value) !== false) return;
    const shown = isObject(value) ? JSON.stringify(value) : value;
    this.context.report(badValue(node, `the saved ${key}`, 'valid', shown).message);
  }

  private makeComponent(saved: SavedObject, node: Node): void {
    const Class = this.classOf(saved);
    const isComponent = Class === Component || Class?.prototype instanceof Component;
    let component = Class && isComponent ? (this.construct(Class) as Component) : undefined;
    if (!component) {
      const type = String(saved.__type__);
      const cause = type.includes('.') ? `Copra has no ${type}` : `the script ${type} is missing`;
      if (!isComponent) this.report(`${cause}. A placeholder keeps its data.`);
      component = Object.assign(new (placeholderClass(type))(), { _$erialized: saved });
    }
    this.components.push([component, saved]);
    if (typeof saved._name === 'string') component._name = saved._name;
    if ('_enabled' in saved) component._enabled = !!saved._enabled;
    this.made.set(saved, component);
    attachComponent(node, component);
  }

  /** @param inPlace Fills the objects that `target` has already, as those of a scene's globals. */
  private fill(target: object, saved: SavedObject, inPlace = false): object {
    for (const [name, options] of getClassMetadata(target.constructor).properties) {
      const key = name as string;
      if (options.editorOnly || !(options.serializable || options.rule)) continue;
      const value = saved[key in saved ? key : (options.formerlySerializedAs ?? key)];
      if (value === undefined) continue;
      const part = inPlace ? this.follow(value) : undefined;
      const present = (target as Fields)[key];
      if (part && isObject(present)) this.fill(present, part);
      else this.store(target as Fields, key, options, this.restoreValue(value));
    }
    return target;
  }

  private store(target: Fields, key: string, options: IPropertyOptions, given: unknown): void {
    const { rule, accessor = key } = options;
    let value = given;
    if (rule?.accepts(value)) {
      if (rule.convert) value = rule.convert(value as never);
    } else if (rule) {
      const name = `${classNameOf(target).replace(/^cc\./, '')}.${accessor}`;
      this.context.report(brokenRule(rule, value, this.place, name).message);
      value = emptyAssetFor(rule, value) ?? rule.repair?.(value);
      if (value === undefined) return;
    }
    const present = rule && options.serializable ? target[key] : null;
    if (present instanceof ValueType && isObject(value)) present.set(value);
    else this.assign(target, key, value);
  }

  private assign(target: Fields, key: string, value: unknown): void {
    try {
      target[key] = value;
    } catch (error) {
      this.context.reportThrown(error, `${this.where()}${classNameOf(target)}.${key}`);
    }
  }

  /** As in Cocos, an override whose path leads nowhere is skipped. */
  private applyOverride({ target, path, value }: SavedOverride): void {
    const root = this.made.get(this.objects[target]);
    if (!(root instanceof Node || root instanceof Component) || root instanceof MissingScript)
      return;
    if (path.length === 0 || path.some((key) => UNSAFE_KEYS.includes(key))) return;
    this.place = root instanceof Node ? root : root.node;
    const key = path[path.length - 1];
    if (root instanceof Node) {
      if (path.length === 1) this.overrideNode(root, key, value);
      return;
    }
    let owner: unknown = root;
    for (const step of path.slice(0, -1)) owner = isObject(owner) ? owner[step] : undefined;
    if (!isObject(owner) || owner instanceof Node) return;
    const options = getClassMetadata(owner.constructor ?? Object).properties.get(key);
    if (Array.isArray(owner)) {
      const isLength = key === 'length' && Number.isInteger(value);
      const fits = isLength ? Number(value) >= 0 && Number(value) <= MAX_LIST : +key < owner.length;
      if (fits) owner[key] = this.restoreValue(value);
    } else if (options) {
      this.store(owner, key, options, this.restoreValue(value));
    } else if (isWritable(owner, key)) {
      this.assign(owner, key, this.restoreValue(value));
    }
  }

  private overrideNode(node: Node, key: string, value: unknown): void {
    if (Object.hasOwn(NODE_FIELDS, key)) this.storeNodeField(node, key, value);
    else if (key === '_euler') this.eulers.set(node, this.follow(value));
    else if (NODE_SETTERS.includes(key)) {
      this.assign(node as unknown as Fields, key, this.restoreValue(value));
      if (key === 'eulerAngles') this.eulers.set(node, this.follow(value));
    }
  }

  private where(): string {
    return this.place ? `${pathOf(this.place)}: ` : '';
  }

  private report(message: string): void {
    this.context.report(this.where() + message);
  }
}

// prettier-ignore
const NODE_SETTERS = [
  'name', 'active', 'layer', 'mobility', 'position', 'rotation', 'eulerAngles', 'angle', 'scale',
];

/**
 * Cocos keeps a saved asset of the wrong class, such as a material in place of a mesh. An empty
 * asset of the right class takes its uuid and name, so scripts can read them and nothing is drawn.
 */
function emptyAssetFor(rule: Rule, saved: unknown): Asset | undefined {
  const Class = rule.type as typeof Asset;
  if (!(saved instanceof Asset && Class.prototype instanceof Asset)) return undefined;
  const empty = Object.assign(new Class(), { _uuid: saved._uuid, name: saved.name });
  return rule.accepts(empty) ? empty : undefined;
}

/** Whether `key` is a setter or a field with data, and not the engine's own state or a method. */
function isWritable(owner: Fields, key: string): boolean {
  if (key === 'node' || key.startsWith('__') || key === '_objFlags') return false;
  for (let at: object | null = owner; at; at = Object.getPrototypeOf(at) as object | null) {
    const found = Object.getOwnPropertyDescriptor(at, key);
    if (found) return !!found.set || (!!found.writable && typeof found.value !== 'function');
  }
  return false;
}
