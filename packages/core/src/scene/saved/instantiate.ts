import { Asset } from '../../object/asset';
import { ccclass } from '../../classes/class-decorators';
import { describeValue } from '../../base/errors';
import type { Untyped } from '../../base/types';
import { Cloner } from './cloning';
import { Component } from '../component/component';
import { Node } from '../node/node';

/** A template from which `instantiate` makes nodes. */
@ccclass('cc.Prefab')
export class Prefab extends Asset {
  /** The root node of the template, which is in no scene. */
  data: Untyped = null;

  /** Makes a prefab of the node as it is now. Later changes to the node do not reach it. */
  static fromNode(node: Node): Prefab {
    const prefab = new Prefab(node.name);
    prefab.data = instantiate(node);
    return prefab;
  }

  /** Calls back at once with `instantiate(this)`. */
  createNode(onComplete: (error: Error | null, node: Node) => void): void {
    onComplete(null, instantiate(this));
  }
}

/**
 * Copies a node with its descendants and components, the template of a prefab, or plain data.
 *
 * A copied node has no parent and no listeners. Its components get their `@property` fields, with
 * references into the copied tree pointing at the copies; other fields start at their defaults.
 */
export function instantiate(prefab: Prefab): Node;
export function instantiate<T>(original: T): T;
export function instantiate(given: unknown): unknown {
  const original: unknown = given instanceof Prefab ? given.data : given;
  if (original instanceof Node) {
    if (original.isValid) return new Cloner().cloneTree(original);
    throw new Error(`${original.name}: cannot instantiate a destroyed node. Check isValid first.`);
  }
  const isData = typeof original === 'object' && original !== null;
  if (isData && !(original instanceof Component) && !(original instanceof Asset)) {
    return new Cloner().cloneValue(original);
  }
  const got = given instanceof Prefab ? 'a prefab without data' : describeValue(given);
  throw new TypeError(`instantiate needs a node, a prefab or plain data, but got ${got}.`);
}
