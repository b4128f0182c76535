import { pathOf } from '../../base/errors';
import { isStrict } from '../../base/strictness';
import { classNameOf } from '../../classes/class-registry';
import { ccclass } from '../../classes/class-decorators';
import { CCObject } from '../../object/cc-object';
import { DESTROYING, HAS_TIMERS, RUNNING } from '../../object/flags';
import { uuidOf } from '../../object/uuid';
import { currentScheduler, REPEAT_FOREVER } from '../../frame/scheduler';
import type { AbstractConstructor, Constructor, Untyped } from '../../base/types';
import { emptyAfterFrame } from './emptying';
import { EventHandler } from './event-handler';
import { syncRunning, unload } from './lifecycle';
import type { UpdateEntry } from './lifecycle';
import type { Node } from '../node/node';
import { notify } from '../events/node-events';

export type ComponentType<T extends Component = Component> = AbstractConstructor<T>;

/**
 * Behaviour that lives on a node. Subclass it, define the callbacks you need, and add it with
 * `node.addComponent`. They run in this order: `onLoad`, `onEnable`, `start`, then `update` and
 * `lateUpdate` each frame, `onDisable`, `onDestroy`.
 */
@ccclass('cc.Component')
export class Component extends CCObject {
  static EventHandler = EventHandler;

  /** The node that it is on. Not set yet while the constructor runs. */
  node: Node = null as unknown as Node;

  // Scripts name their own fields with one underscore, so the engine's use Cocos's names or two.
  /** @internal */
  _enabled = true;
  /** @internal */
  __updateEntry: UpdateEntry | null = null;

  constructor() {
    super();
  }

  /** Unless assigned, the node's name and the class's, such as `knight<Sword>`. */
  override get name(): string {
    return this._name || `${this.node?.name ?? ''}<${classNameOf(this).replace(/^.*\./, '')}>`;
  }
  override set name(value: string) {
    this._name = value;
  }

  get uuid(): string {
    return uuidOf(this, 'Comp');
  }

  /** Switches the component's callbacks and timers. `onLoad` runs either way. */
  get enabled(): boolean {
    return this._enabled;
  }
  set enabled(value: boolean) {
    if (this._enabled === !!value) return;
    this._enabled = !!value;
    if (this.node) syncRunning(this);
  }

  /** Whether it is enabled and its node is active in the hierarchy. */
  get enabledInHierarchy(): boolean {
    return this._enabled && !!this.node?.activeInHierarchy;
  }

  /** See {@link Node.addComponent}. */
  addComponent<T extends Component>(type: Constructor<T>): T;
  addComponent(className: string): Component;
  addComponent(type: Constructor<Component> | string): Component {
    return this.node.addComponent(type as string);
  }

  /** See {@link Node.getComponent}. */
  getComponent<T extends Component>(type: ComponentType<T>): T | null;
  getComponent(className: string): Component | null;
  getComponent(type: ComponentType | string): Component | null {
    return this.node.getComponent(type as string);
  }

  /** See {@link Node.getComponents}. */
  getComponents<T extends Component>(type: ComponentType<T>): T[];
  getComponents(className: string): Component[];
  getComponents(type: ComponentType | string): Component[] {
    return this.node.getComponents(type as string);
  }

  /** See {@link Node.getComponentInChildren}. */
  getComponentInChildren<T extends Component>(type: ComponentType<T>): T | null;
  getComponentInChildren(className: string): Component | null;
  getComponentInChildren(type: ComponentType | string): Component | null {
    return this.node.getComponentInChildren(type as string);
  }

  /** See {@link Node.getComponentsInChildren}. */
  getComponentsInChildren<T extends Component>(type: ComponentType<T>): T[];
  getComponentsInChildren(className: string): Component[];
  getComponentsInChildren(type: ComponentType | string): Component[] {
    return this.node.getComponentsInChildren(type as string);
  }

  /**
   * Calls `callback` on a timer, with the seconds since its last call. The timer starts counting
   * after the next frame, waits while the component is off, and ends with it. Scheduling the same
   * callback again only changes its interval.
   *
   * @param interval Seconds between calls; 0 is every frame.
   * @param repeat Calls after the first.
   * @param delay Seconds before the first call, in place of the interval.
   */
  schedule(callback: Untyped, interval = 0, repeat = REPEAT_FOREVER, delay = 0): void {
    const paused = !(this._objFlags & RUNNING);
    currentScheduler().schedule(callback, this, interval ?? 0, repeat, delay, paused);
  }

  /** Calls `callback` once, after `delay` seconds. */
  scheduleOnce(callback: Untyped, delay = 0): void {
    this.schedule(callback, 0, 0, delay);
  }

  unschedule(callback: Untyped): void {
    if (this._objFlags & HAS_TIMERS) currentScheduler().unschedule(callback, this);
  }

  unscheduleAllCallbacks(): void {
    if (this._objFlags & HAS_TIMERS) currentScheduler().unscheduleAllForTarget(this);
  }

  /** Runs once, before the `onLoad` of anything that is activated together with it. */
  protected __preload?(): void;
  /** Runs once, when the node is first active in the running scene. */
  protected onLoad?(): void;
  /** Runs whenever `enabledInHierarchy` turns true. */
  protected onEnable?(): void;
  /** Runs once, before the first `update`. */
  protected start?(): void;
  /** Runs every frame. `dt` is in seconds. */
  protected update?(dt: number): void;
  /** Runs every frame, after all updates, timers and tweens. */
  protected lateUpdate?(dt: number): void;
  /** Runs whenever `enabledInHierarchy` turns false, and inside `destroy`. */
  protected onDisable?(): void;
  /** Runs at the end of the frame of `destroy`, if `onLoad` ran. */
  protected onDestroy?(): void;

  /** @internal */
  override __describe(): string {
    return this.node ? `on ${pathOf(this.node)}` : '';
  }

  /** @internal Runs when the component is put on a node, active or not. */
  __onAttached?(): void;

  /** @internal */
  override __onDestroyRequested(): void {
    if (this.node) syncRunning(this);
  }

  /** @internal */
  override _onPreDestroy(): void {
    const { node } = this;
    if (!node) return;
    unload(this);
    if (!isStrict()) emptyAfterFrame(this);
    if (node._objFlags & DESTROYING) return;
    node._components = node._components?.filter((each) => each !== this) ?? null;
    notify(node, 'component-removed', this);
  }
}
