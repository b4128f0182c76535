import { Component, Node } from '@copra/core';
import { stored } from '@copra/core/internal';
import { accept, groupBits, isUsable, orUnset } from '../checks';
import { Body } from '../world/body';
import { BODY, FIND_BODY } from './keys';

/**
 * A RigidBody or a collider. All those on one node share a group and a mask, and two nodes meet when
 * each one's mask holds a bit of the other's group.
 */
export abstract class BodyPart extends Component {
  #body: Body | null = null;

  /** @internal It is kept, since a destroyed component may lose its node. */
  get [BODY](): Body {
    return this.node ? (this.#body ??= this[FIND_BODY]()) : (this.#body ?? Body.of(new Node()));
  }

  /** @internal */
  [FIND_BODY](): Body {
    return Body.of(this.node);
  }

  /** @internal */
  @stored(groupBits)
  get _group(): number {
    return this[BODY].group;
  }
  /** @internal */
  set _group(group: number) {
    this[BODY].group = group;
  }

  /** @internal The mask that a script has set, so that `instantiate` copies it. */
  @stored(orUnset(groupBits))
  get __mask(): number | null {
    return this[BODY].assignedMask;
  }
  /** @internal */
  set __mask(mask: number | null) {
    this[BODY].assignedMask = mask;
  }

  getGroup(): number {
    return this._group;
  }

  /** Sets the node's group bits. Once it has loaded, its mask stays as it is. */
  setGroup(group: number): void {
    this._group = this.#checkBits('setGroup', group) ?? this._group;
  }

  addGroup(group: number): void {
    this._group = (this._group | (this.#checkBits('addGroup', group) ?? 0)) >>> 0;
  }

  removeGroup(group: number): void {
    this._group = (this._group & ~(this.#checkBits('removeGroup', group) ?? 0)) >>> 0;
  }

  /** The groups that the node meets: its row of the collision matrix, unless one was set. */
  getMask(): number {
    return this[BODY].mask;
  }

  setMask(mask: number): void {
    const bits = this.#checkBits('setMask', mask);
    if (bits !== undefined) this[BODY].mask = bits;
  }

  addMask(mask: number): void {
    const bits = this.#checkBits('addMask', mask);
    if (bits !== undefined) this[BODY].mask = (this[BODY].mask | bits) >>> 0;
  }

  removeMask(mask: number): void {
    const bits = this.#checkBits('removeMask', mask);
    if (bits !== undefined) this[BODY].mask = (this[BODY].mask & ~bits) >>> 0;
  }

  #checkBits(method: string, bits: number): number | undefined {
    if (!isUsable(this, method)) return undefined;
    return accept(groupBits, bits, this.node, `The argument of ${method}`);
  }
}
