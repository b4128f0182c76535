import { _decorator, Component, js } from '@copra/core';
import type { Node } from '@copra/core';
import { checkAlive, checkBits } from '../checks';
import { Body } from '../world/body';

/**
 * A RigidBody or a collider. All those on one node share a group and a mask, and two nodes meet when
 * each one's mask holds a bit of the other's group.
 */
export abstract class BodyPart extends Component {
  private __body: Body | null = null;

  /** @internal */
  get _body(): Body {
    return (this.__body ??= Body.of(this.node ?? checkAlive(this, js.getClassName(this))));
  }

  /** @internal Carries the node's group and mask through `instantiate`. */
  @_decorator.property({ serializable: true, visible: false })
  get _filter(): [group: number, mask: number | null] {
    return [this._body.group, this._body.assignedMask];
  }
  /** @internal */
  set _filter(filter: [group: number, mask: number | null]) {
    [this._body.group, this._body.assignedMask] = filter;
  }

  getGroup(): number {
    return this._body.group;
  }

  /** Sets the node's group bits. Once it has loaded, its mask stays as it is. */
  setGroup(group: number): void {
    this._body.group = this.__checkBits('group', group);
  }

  addGroup(group: number): void {
    this._body.group = (this._body.group | this.__checkBits('group', group)) >>> 0;
  }

  removeGroup(group: number): void {
    this._body.group = (this._body.group & ~this.__checkBits('group', group)) >>> 0;
  }

  /** The groups that the node meets: its row of the collision matrix, unless one was set. */
  getMask(): number {
    return this._body.mask;
  }

  setMask(mask: number): void {
    this._body.mask = this.__checkBits('mask', mask);
  }

  addMask(mask: number): void {
    this._body.mask = (this._body.mask | this.__checkBits('mask', mask)) >>> 0;
  }

  removeMask(mask: number): void {
    this._body.mask = (this._body.mask & ~this.__checkBits('mask', mask)) >>> 0;
  }

  private __checkBits(what: string, bits: number): number {
    const node: Node = checkAlive(this, `A physics ${what}`);
    return checkBits(node, `A physics ${what}`, bits);
  }
}
