import { isValid } from '../../object/cc-object';
import { wrongClass } from '../../base/errors';
import type { Constructor, Untyped } from '../../base/types';
import type { Component } from '../component/component';
import { Node } from './node';

interface PoolHandler extends Component {
  unuse(): void;
  reuse(...args: Untyped[]): void;
}

/** Keeps nodes that are out of play, so that they need not be made again. */
export class NodePool {
  private readonly nodes: Node[] = [];
  private readonly members = new Set<Node>();

  /** @param poolHandlerComp A component whose `unuse` and `reuse` are called on the way in and out. */
  constructor(public poolHandlerComp?: Constructor<PoolHandler> | string) {}

  size(): number {
    return this.nodes.length;
  }

  /** Takes the node out of the scene and keeps it. A missing or destroyed one is passed over. */
  put(node: Node): void {
    if (!node) return;
    if (!(node instanceof Node)) throw wrongClass(null, 'NodePool.put needs a Node', node);
    if (this.members.has(node) || !isValid(node, true)) return;
    this.members.add(node);
    this.nodes.push(node);
    node.removeFromParent();
    this.handlerOf(node)?.unuse?.();
  }

  /** The node that was put in last, or null. As in Cocos, `reuse` gets `args` as one list. */
  get(...args: Untyped[]): Node | null {
    for (let node = this.nodes.pop(); node; node = this.nodes.pop()) {
      this.members.delete(node);
      if (!isValid(node, true)) continue;
      this.handlerOf(node)?.reuse?.(args);
      return node;
    }
    return null;
  }

  /** Destroys the nodes that it holds. */
  clear(): void {
    this.members.clear();
    for (const node of this.nodes.splice(0)) node.destroy();
  }

  private handlerOf(node: Node): Partial<PoolHandler> | null {
    return this.poolHandlerComp ? node.getComponent(this.poolHandlerComp as string) : null;
  }
}
