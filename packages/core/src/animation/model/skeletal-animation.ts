import { pathOf } from '../../base/errors';
import { warnOnce } from '../../base/log';
import { ccclass } from '../../classes/class-decorators';
import { check, field, stored } from '../../classes/field';
import { flag, listOf, optional } from '../../classes/rules';
import { Node } from '../../scene/node/node';
import { Animation } from '../animation';
import { mixerOf } from '../binding/pose-mixer';
import { nodeAt } from '../tracks/track-path';
import { followJoint, Socket } from './socket';

const socketList = /* @__PURE__ */ listOf(/* @__PURE__ */ optional(Socket, 'Socket'));

/** An Animation for a model with joints. It moves the joints' nodes, and the sockets follow. */
@ccclass('cc.SkeletalAnimation')
export class SkeletalAnimation extends Animation {
  static Socket = Socket;

  /** Saved scenes have this flag. Copra always moves the joints, and blends, with either value. */
  @field(flag) useBakedAnimation = true;
  @stored(socketList) protected _sockets: Socket[] = [];

  /** After changing the list or a socket in place, call `rebuildSocketAnimations`. */
  get sockets(): Socket[] {
    return this._sockets;
  }
  set sockets(value: Socket[]) {
    this._sockets = check(socketList, value, this._sockets, this, 'sockets');
    this.rebuildSocketAnimations();
  }

  override onLoad(): void {
    super.onLoad();
    this.rebuildSocketAnimations();
  }

  override onDestroy(): void {
    super.onDestroy();
    mixerOf(this.node).onPosed = null;
  }

  /** The paths that a socket can follow: the nodes that the clips move, and their descendants. */
  querySockets(): string[] {
    const moved = new Set(this.clips.flatMap((clip) => clip?._modelTracks?.paths ?? []));
    const targets = new Set(this._sockets.map((socket) => socket?.target));
    const list = (parent: Node, prefix: string, isBelowMoved: boolean): string[] =>
      parent.children.flatMap((child) => {
        if (targets.has(child)) return [];
        const path = prefix + child.name;
        const counts = isBelowMoved || moved.size === 0 || moved.has(path);
        return [...(counts ? [path] : []), ...list(child, `${path}/`, counts)];
      });
    return this.node ? list(this.node, '', false) : [];
  }

  /** Finds the joint of each socket again. Each socket becomes a child of this node, and moves to its joint. */
  rebuildSocketAnimations(): void {
    if (!this.node) return;
    const followers = this._sockets.flatMap((socket) => {
      const joint = socket?.target && this.#jointAt(socket.path);
      return joint ? [{ target: socket.target!, joint }] : [];
    });
    for (const { target } of followers) {
      if (target.isValid && target.parent !== this.node) target.parent = this.node;
    }
    const moveSockets = (): void => {
      for (let i = 0; i < followers.length; i++) {
        const { target, joint } = followers[i];
        if (target.isValid && joint.isValid) followJoint(target, joint, this.node);
      }
    };
    mixerOf(this.node).onPosed = followers.length > 0 ? moveSockets : null;
    moveSockets();
  }

  /** A child node that follows the joint at `path`. It is null if there is no such joint. */
  createSocket(path: string): Node | null {
    const found = this._sockets.find((socket) => socket?.path === path && socket.target?.isValid);
    if (found) return found.target;
    const joint = this.node && this.#jointAt(path);
    if (!joint) return null;
    const target = new Node(`${joint.name} Socket`);
    target.layer = this.node.layer;
    this._sockets.push(new Socket(path, target));
    this.rebuildSocketAnimations();
    return target;
  }

  #jointAt(path: string): Node | null {
    const joint = nodeAt(this.node, String(path));
    const message = `A socket cannot follow "${path}", because there is no such node.`;
    if (!joint) warnOnce(() => `${pathOf(this.node)}: ${message}`, message);
    return joint;
  }
}

type JointSocket = Socket;

export declare namespace SkeletalAnimation {
  type Socket = JointSocket;
}
