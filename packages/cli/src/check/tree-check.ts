import { posix } from 'node:path';
import { Component, js } from '@copra/cc';
import type { SavedObject, SavedTree } from '@copra/cc/internal';
import type { ImportedProject, Problem } from '@copra/project';
import { builtInFields, isSwitchedOff } from './built-in-fields';
import { missingAsset } from './missing-asset';
import type { ScriptTexts } from './script-texts';

type TreeProblem = Omit<Problem, 'file'> & { affectsGame?: false };

const VALUE_TYPE = /^(cc\.(Vec[234]|Quat|Color|Size|Rect|Mat[34])|TypedArray)$/;
const ENGINE_TYPE = /^(cc|sp|dragonBones)\./;

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Finds the problems of one imported scene or prefab, each with its node's path. */
export class TreeCheck {
  readonly #problems: TreeProblem[] = [];
  /** The path of each node, and of each component's node. */
  readonly #paths = new Map<SavedObject, string>();
  readonly #visited = new Set<SavedObject>();
  #where: string | undefined;

  constructor(
    private readonly project: ImportedProject,
    private readonly scripts: ScriptTexts,
    private readonly tree: SavedTree,
  ) {}

  run(): TreeProblem[] {
    const { objects, overrides = [] } = this.tree;
    this.#index(objects[0], '');
    // A field may refer to a node that is outside the tree.
    for (const object of objects)
      if (object.__type__ === 'cc.Node' && !this.#paths.has(object)) this.#index(object, '');
    for (const [object, path] of this.#paths) {
      this.#where = path || undefined;
      if (object.__type__ === 'cc.Scene') this.#checkValue(object._globals, 'The scene');
      else if (object.__type__ !== 'cc.Node') this.#checkComponent(object);
    }
    for (const { target, path, value } of overrides) {
      const type = objects[target].__type__!;
      const fields = builtInFields(type);
      if (fields ? fields.ignored.has(path[0]) : !this.scripts.pathOf(type)) continue;
      this.#where = this.#paths.get(objects[target]);
      this.#checkValue(value, this.#fieldName(objects[target], path[0]));
    }
    return this.#problems;
  }

  #follow(value: unknown): SavedObject | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    return '__id__' in value ? this.tree.objects[value.__id__ as number] : (value as SavedObject);
  }

  #index(node: SavedObject, above: string): void {
    const path = node.__type__ === 'cc.Scene' ? '' : `${above && `${above}/`}${node._name ?? ''}`;
    this.#paths.set(node, path);
    for (const component of listIn(node._components))
      this.#paths.set(this.#follow(component)!, path);
    for (const child of listIn(node._children)) this.#index(this.#follow(child)!, path);
  }

  #report(kind: Problem['kind'], cause: string, effect: string): void {
    this.#problems.push({ kind, where: this.#where, cause, effect });
  }

  #className(type = ''): string {
    const script = this.scripts.pathOf(type);
    return script ? posix.basename(script, posix.extname(script)) : type.replace(/^cc\./, '');
  }

  #fieldName(object: SavedObject, key: string): string {
    return `${this.#className(object.__type__)}.${key.replace(/^_/, '')}`;
  }

  #checkComponent(component: SavedObject): void {
    const type = component.__type__!;
    const effect = 'A placeholder keeps its data and shows nothing.';
    if (this.scripts.pathOf(type) || (builtInFields(type) && type !== 'cc.MissingScript')) {
      this.#checkFields(component);
    } else if (ENGINE_TYPE.test(type) && type !== 'cc.MissingScript') {
      this.#report('unsupported', `Copra lacks the component ${type}.`, effect);
    } else {
      this.#report('broken', `The script of the component ${type} is not in the project.`, effect);
    }
  }

  /** Objects may form a chain of any length, so they wait in a list. */
  #checkFields(first: SavedObject): void {
    const pending = [first];
    for (const object of pending) {
      const fields = builtInFields(object.__type__ ?? '');
      for (const [key, value] of Object.entries(object)) {
        const name = this.#fieldName(object, key);
        if (!fields || fields.read.has(key)) this.#collect(value, name, pending);
        else if (!fields.ignored.has(key) && !isSwitchedOff(this.#follow(value) ?? value)) {
          this.#report(
            'unsupported',
            `Copra does not read ${name}.`,
            'The saved value has no effect.',
          );
        }
      }
    }
  }

  #checkValue(value: unknown, name: string): void {
    const objects: SavedObject[] = [];
    this.#collect(value, name, objects);
    for (const object of objects) this.#checkFields(object);
  }

  /** Checks the references in a value, and adds its objects with fields of their own to `pending`. */
  #collect(value: unknown, name: string, pending: SavedObject[]): void {
    const object = this.#follow(value);
    if (!object || this.#paths.has(object) || this.#visited.has(object)) return;
    this.#visited.add(object);
    const { __uuid__: uuid, __type__: type = '' } = object;
    if (typeof uuid === 'string') {
      const problem = missingAsset(this.project, name, uuid);
      if (problem) this.#report(problem.kind, problem.cause, problem.effect);
    } else if (Array.isArray(object)) for (const item of object) this.#collect(item, name, pending);
    else if (type === 'cc.ClickEvent') this.#checkEvent(object, name);
    else if (VALUE_TYPE.test(type)) return;
    else if (!type || builtInFields(type)) pending.push(object);
    else if (ENGINE_TYPE.test(type)) {
      this.#report(
        'unsupported',
        `${name} holds a ${type}, which Copra lacks.`,
        'It stays plain data.',
      );
    } else if (this.scripts.pathOf(type) || this.scripts.mentions(type)) pending.push(object);
    else
      this.#report(
        'broken',
        `${name} holds a ${type}, which no script declares.`,
        'It stays plain data.',
      );
  }

  #checkEvent(event: SavedObject, name: string): void {
    const [type, handler] = [event._componentId || event.component, event.handler].map((text) =>
      String(text || ''),
    );
    const target = this.#follow(event.target);
    const effect = 'The event calls nothing.';
    if (!type && !handler) {
      const cause = `${name} has an empty entry.`;
      this.#problems.push({
        kind: 'broken',
        where: this.#where,
        cause,
        effect,
        affectsGame: false,
      });
      return;
    }
    const fault = !target ? 'has no target node' : this.#eventFault(target, type, handler);
    if (fault) this.#report('broken', `An entry of ${name} ${fault}.`, effect);
  }

  #eventFault(target: SavedObject, type: string, handler: string): string | undefined {
    if (!type || !handler) return `names no ${type ? 'method' : 'component'}`;
    const types = listIn(target._components).map((each) => this.#follow(each)?.__type__ ?? '');
    const name = this.#className(type);
    // Another script on the node may extend the named class.
    const mayBeThere = (each: string) =>
      each === type || this.#className(each) === name || this.scripts.mayExtend(each, name);
    if (!types.some(mayBeThere)) return `calls ${name}, which is not on ${this.#paths.get(target)}`;
    const { prototype } = js.getClassByName(type) ?? Component;
    const isScript = !!this.scripts.pathOf(type);
    const isThere =
      handler in prototype ||
      (isScript ? this.scripts.mayHaveMethod(type, handler) : !builtInFields(type));
    return isThere ? undefined : `calls ${name}.${handler}, which does not exist`;
  }
}
