import type { Constructor, Untyped } from '../../base/types';
import { ccclass } from '../../classes/class-decorators';
import { classByName, classNameOf } from '../../classes/class-registry';
import type { Component } from '../../scene/component/component';
import { Node } from '../../scene/node/node';

/** A step of a path that finds the next object by itself. */
export interface ICustomTargetPath {
  get(target: Untyped): Untyped;
}

/** A property's name, an array's index, or another kind of step. */
export type TargetPath = string | number | ICustomTargetPath;

/** The descendant at a path such as `body/arm`. An empty path and `/` give the node itself. */
export function nodeAt(root: Node, path: string): Node | null {
  let node: Node | null = root;
  for (const name of path.split('/')) if (name !== '') node = node && node.getChildByName(name);
  return node;
}

/** A step from a node to a descendant. */
@ccclass('cc.animation.HierarchyPath')
export class HierarchyPath implements ICustomTargetPath {
  constructor(public path = '') {}

  get(target: Node): Node | null {
    return target instanceof Node ? nodeAt(target, this.path) : null;
  }
}

/** A step from a node to one of its components, by the class's name. */
@ccclass('cc.animation.ComponentPath')
export class ComponentPath implements ICustomTargetPath {
  #type: Constructor | undefined;
  component: string;

  constructor(component: string | Constructor<Component> = '') {
    this.component = typeof component === 'string' ? component : classNameOf(component);
    // The class itself is kept, since it may have no registered name.
    if (typeof component !== 'string') this.#type = component;
  }

  get(target: Node): Component | null {
    const type = classByName(this.component) ?? this.#type;
    if (!type || !(target instanceof Node)) return null;
    return target.components.find((each) => each instanceof type) ?? null;
  }
}

/** The way from the animated node to what a track sets. Each `to` method adds one step. */
@ccclass('cc.animation.TrackPath')
export class TrackPath {
  /** @internal */
  _paths: TargetPath[] = [];

  get length(): number {
    return this._paths.length;
  }

  toProperty(name: string): TrackPath {
    return this.#add(name);
  }

  toElement(index: number): TrackPath {
    return this.#add(index);
  }

  /** Goes to a descendant, by a path such as `body/arm`. */
  toHierarchy(nodePath: string): TrackPath {
    return this.#add(new HierarchyPath(nodePath));
  }

  toComponent<T extends Component>(type: Constructor<T> | string): TrackPath {
    return this.#add(new ComponentPath(type));
  }

  toCustomized(resolver: ICustomTargetPath): TrackPath {
    return this.#add(resolver);
  }

  append(...trackPaths: TrackPath[]): TrackPath {
    return this.#add(...trackPaths.flatMap((path) => path._paths));
  }

  isPropertyAt(index: number): boolean {
    return typeof this._paths[index] === 'string';
  }

  parsePropertyAt(index: number): string {
    return this._paths[index] as string;
  }

  isElementAt(index: number): boolean {
    return typeof this._paths[index] === 'number';
  }

  parseElementAt(index: number): number {
    return this._paths[index] as number;
  }

  isHierarchyAt(index: number): boolean {
    return this._paths[index] instanceof HierarchyPath;
  }

  parseHierarchyAt(index: number): string {
    return (this._paths[index] as HierarchyPath).path;
  }

  isComponentAt(index: number): boolean {
    return this._paths[index] instanceof ComponentPath;
  }

  parseComponentAt(index: number): string {
    return (this._paths[index] as ComponentPath).component;
  }

  slice(beginIndex?: number, endIndex?: number): TrackPath {
    return new TrackPath().#add(...this._paths.slice(beginIndex, endIndex));
  }

  /** Follows the steps from `object`. The result is null if a step finds nothing. */
  trace(object: unknown, beginIndex = 0, endIndex = this._paths.length): unknown {
    let found = object;
    for (const step of this._paths.slice(beginIndex, endIndex)) {
      if (found === null || found === undefined) break;
      found = typeof step === 'object' ? step.get(found) : (found as Record<string, unknown>)[step];
    }
    return found ?? null;
  }

  #add(...steps: TargetPath[]): TrackPath {
    this._paths.push(...steps);
    return this;
  }
}

/** A path as a message shows it, such as `row/icon > cc.Sprite > color`. */
export function describePath(path: Readonly<TrackPath>): string {
  const describe = (step: TargetPath): string => {
    if (step instanceof HierarchyPath) return step.path;
    if (step instanceof ComponentPath) return step.component;
    return typeof step === 'object' ? classNameOf(step) : String(step);
  };
  return path._paths.map(describe).filter(Boolean).join(' > ');
}
