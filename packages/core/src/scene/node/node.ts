import { ccclass } from '../../classes/class-decorators';
import type { Event } from '../../events/event';
import { canonicalType, NodeEventType } from '../../events/event-types';
import type { NodeEventMap, NodeListener } from '../../events/node-event-map';
import { Mat4, Quat, Size, Vec2, Vec3 } from '../../math';
import type { IVec2Like } from '../../math';
import { CCObject } from '../../object/cc-object';
import * as flags from '../../object/flags';
import { uuidOf } from '../../object/uuid';
import { badValue, pathOf, wrongClass } from '../../base/errors';
import { refuse } from '../../base/strictness';
import type { AnyFunction, Callback, Constructor, Untyped } from '../../base/types';
import { setActive } from './activation';
import { Change, markChanged } from './changes';
import type { Watch } from './changes';
import { childrenOf } from './child-list';
import type { ChildList } from './child-list';
import { Component } from '../component/component';
import type { ComponentType } from '../component/component';
import {
  addComponent,
  findComponent,
  findComponents,
  NO_COMPONENTS,
} from '../component/component-list';
import * as hierarchy from './hierarchy';
import { DEFAULT_LAYER } from './layers';
import * as events from '../events/node-events';
import type { NodeListeners, TouchHandler } from '../events/node-events';
import * as pointer from '../events/pointer-state';
import { dispatchEvent } from '../events/propagation';
import type { Scene } from './scene';
import { NodeSpace, TransformBit } from '../transform/enums';
import type { MobilityMode } from '../transform/enums';
import * as invalidation from '../transform/invalidation';
import * as local from '../transform/local';
import * as motion from '../transform/motion';
import {
  allocateTransform,
  POSITION,
  readRotation,
  readVector,
  SCALE,
  viewsOf,
} from '../transform/storage';
import type { TransformViews } from '../transform/storage';
import * as world from '../transform/world';
import { readWorldMatrix, refreshWorld } from '../transform/world-matrix';
import { setNodeAnchor, setNodeSize } from '../view/ui-transform';
import type { UITransform } from '../view/ui-transform';

const vector = /* @__PURE__ */ new Vec3();
const quaternion = /* @__PURE__ */ new Quat();

/** Fills `vector` from a vector or from numbers. Its z stays if none is given. */
function given(x: Readonly<IVec2Like & { z?: number }> | number, y?: number, z?: number): Vec3 {
  if (typeof x === 'object' && x !== null) {
    vector.x = x.x;
    vector.y = x.y;
    if ('z' in x) vector.z = x.z as number;
  } else {
    vector.x = x;
    vector.y = y as number;
    if (typeof z !== 'undefined') vector.z = z;
  }
  return vector;
}

function checked(owner: Node, node: Node): Node {
  if (node instanceof Node) return node;
  throw wrongClass(owner, 'a parent or child must be a Node', node);
}

/**
 * A place in the scene's tree. It has a transform, holds components, and sends and receives events.
 *
 * Space is right-handed: x right, y up, and -z forward. Properties such as `position` give one
 * live object, which you change by assigning; methods such as `getPosition` give a copy, or fill
 * `out`. Every setter refuses a value that is not finite.
 */
@ccclass('cc.Node')
export class Node extends CCObject {
  static readonly EventType = NodeEventType;
  static readonly NodeSpace = NodeSpace;
  static readonly TransformBit = TransformBit;
  static readonly TransformDirtyBit = TransformBit;

  /** @internal */ _transformData!: Float64Array;
  /** @internal */ _transformOffset!: number;
  /** @internal */ _stamp = 0;
  /** @internal */ _parent: Node | null = null;
  /** @internal */ _childList: ChildList | null = null;
  /** @internal */ _watch: Watch | null = null;
  /** @internal */ _listeners: NodeListeners | null = null;
  /** @internal */ _views: TransformViews | null = null;
  /** @internal */ _worldMatrix: Mat4 | null = null;
  /** @internal Rises with the sibling index. */ _rank = -1;
  /** @internal */ _components: readonly Component[] | null = null;
  /** @internal */ _uiTransform: UITransform | null = null;
  /** @internal */ _layer = DEFAULT_LAYER;

  constructor(name = 'New Node') {
    super(name);
    this._objFlags = flags.ACTIVE | flags.WORLD_STALE | flags.AXES_STALE;
    allocateTransform(this);
  }

  /** Whether `value` is a node other than a scene. */
  static isNode(value: unknown): value is Node {
    return value instanceof Node && !(value._objFlags & flags.IS_SCENE);
  }

  /** Clears every node's `hasChangedFlags`, as the end of a frame does. */
  static resetHasChangedFlags(): void {
    invalidation.resetChangedFlags();
  }

  get uuid(): string {
    return uuidOf(this, 'Node');
  }

  /** The node's own switch. Off, its subtree is not updated, drawn, hit or simulated. */
  get active(): boolean {
    return (this._objFlags & flags.ACTIVE) !== 0;
  }
  set active(value: boolean) {
    setActive(this, !!value);
  }

  /** Whether it is in the running scene, and it and all its ancestors are active. */
  get activeInHierarchy(): boolean {
    return (this._objFlags & flags.ACTIVE_IN_HIERARCHY) !== 0;
  }

  /** The bit by which cameras select it; see `Layers`. Children do not inherit it. */
  get layer(): number {
    return this._layer;
  }
  set layer(value: number) {
    if (!Number.isInteger(value)) {
      refuse(badValue(this, 'layer', 'a bit mask', value));
      return;
    }
    if (value === this._layer) return;
    this._layer = value;
    markChanged(this, Change.Layer);
    events.notify(this, 'layer-changed', value);
  }

  get mobility(): MobilityMode {
    return (this._objFlags & flags.MOBILITY) >> flags.MOBILITY_SHIFT;
  }
  set mobility(value: number) {
    if (![0, 1, 2].includes(value)) {
      refuse(badValue(this, 'mobility', 'a MobilityMode', value));
      return;
    }
    if (value === this.mobility) return;
    this._objFlags = (this._objFlags & ~flags.MOBILITY) | (value << flags.MOBILITY_SHIFT);
    events.notify(this, 'mobility-changed');
  }

  /** Assigns several properties. */
  attr(properties: unknown): void {
    Object.assign(this, properties);
  }

  // Hierarchy

  get parent(): Node | null {
    return this._parent;
  }
  set parent(value: Node | null) {
    this.setParent(value);
  }

  /** The live list of children, which `sort` reorders. Copy it before a loop that removes some. */
  get children(): Node[] {
    return hierarchy.exposeChildren(this);
  }

  /** The scene that it is in. Outside one it is null, although typed as in Cocos. */
  get scene(): Scene {
    const root = hierarchy.rootOf(this);
    return (root._objFlags & flags.IS_SCENE ? root : null) as Scene;
  }

  getParent(): Node | null {
    return this._parent;
  }

  /**
   * Moves the node under `parent`, as its last child.
   *
   * Emits `parent-changed` here, then `child-removed` and `child-added` on the parents.
   *
   * @param keepWorldTransform Adjusts the local transform so that the node stays where it is.
   * @throws If that would make a cycle or a tree over 1,200 deep, or if either node is destroyed.
   */
  setParent(parent: Node | null, keepWorldTransform = false): void {
    hierarchy.reparent(this, parent ? checked(this, parent) : null, keepWorldTransform);
  }

  addChild(child: Node): void {
    hierarchy.reparent(checked(this, child), this, false);
  }

  /** Adds `child`, then moves it to `siblingIndex`. */
  insertChild(child: Node, siblingIndex: number): void {
    const index = hierarchy.checkSiblingIndex(this, siblingIndex);
    this.addChild(child);
    if (child._parent === this) child.setSiblingIndex(index);
  }

  /** Takes the node out of the tree. It keeps its listeners, and can be added again. */
  removeFromParent(): void {
    hierarchy.reparent(this, null, false);
  }

  /** Does nothing unless `child` is a child of this node. */
  removeChild(child: Node): void {
    if (child) hierarchy.reparent(child, child._parent === this ? null : child._parent, false);
  }

  /** Removes the children, last first, without destroying them. */
  removeAllChildren(): void {
    hierarchy.removeAllChildren(this);
  }

  destroyAllChildren(): void {
    for (const child of childrenOf(this).slice()) child.destroy();
  }

  getSiblingIndex(): number {
    return Math.max(0, this._parent?._childList?.indexOf(this) ?? 0);
  }

  /** Reorders the node among its siblings. A negative index counts from the end. */
  setSiblingIndex(index: number): void {
    hierarchy.setSiblingIndex(this, index);
  }

  getChildByName(name: string): Node | null {
    return hierarchy.childByName(this, name);
  }

  /** Follows names separated by slashes, such as `arm/hand`. */
  getChildByPath(path: string): Node | null {
    return hierarchy.childByPath(this, path);
  }

  getChildByUuid(uuid: string): Node | null {
    return childrenOf(this).find((child) => child.uuid === uuid) ?? null;
  }

  /** The path by which `find` reaches it: the names from below the scene. */
  getPathInHierarchy(): string {
    const parent = this._parent;
    return Node.isNode(parent) ? `${parent.getPathInHierarchy()}/${this.name}` : this.name;
  }

  /** Whether it is `ancestor` or lies anywhere below it. */
  isChildOf(ancestor: Node | null): boolean {
    return hierarchy.isInside(this, ancestor);
  }

  /** Visits the node and its descendants depth first: `enter` before the children, `leave` after. */
  walk(enter: (node: this) => void, leave?: (node: this) => void): void {
    hierarchy.walk(this, enter, leave);
  }

  // Components

  get components(): readonly Component[] {
    return this._components ?? NO_COMPONENTS;
  }

  /**
   * Makes a component, after any that it requires. On an active node, its `onLoad` and `onEnable`
   * run before this returns.
   */
  addComponent<T extends Component>(type: Constructor<T>): T;
  addComponent(className: string): Component;
  addComponent(type: Constructor<Component> | string): Component {
    return addComponent(this, type);
  }

  /** The first component of this class or a subclass. */
  getComponent<T extends Component>(type: ComponentType<T>): T | null;
  getComponent(className: string): Component | null;
  getComponent(type: ComponentType | string): Component | null {
    return findComponent(this, type, false);
  }

  getComponents<T extends Component>(type: ComponentType<T>): T[];
  getComponents(className: string): Component[];
  getComponents(type: ComponentType | string): Component[] {
    return findComponents(this, type, false);
  }

  /** The first match among the descendants, depth first. The node itself is not searched. */
  getComponentInChildren<T extends Component>(type: ComponentType<T>): T | null;
  getComponentInChildren(className: string): Component | null;
  getComponentInChildren(type: ComponentType | string): Component | null {
    return findComponent(this, type, true);
  }

  /** Every match on the node and its descendants. */
  getComponentsInChildren<T extends Component>(type: ComponentType<T>): T[];
  getComponentsInChildren(className: string): Component[];
  getComponentsInChildren(type: ComponentType | string): Component[] {
    return findComponents(this, type, true);
  }

  /** Destroys a component, or the first of a class. */
  removeComponent(which: ComponentType | Component | string): void {
    (which instanceof Component ? which : findComponent(this, which, false))?.destroy();
  }

  // Events

  /**
   * Adds a listener, unless this pair of callback and target has one. A touch, mouse or gesture
   * listener also makes the node something that a pointer can hit.
   *
   * @param target The callback's `this`. If it is destroyed, the listener is removed.
   * @param useCapture Receives a pointer event on its way down to the target.
   * @returns The callback.
   */
  on<K extends keyof NodeEventMap, F extends NodeListener<K>>(
    type: K,
    callback: F,
    target?: unknown,
    useCapture?: boolean,
  ): F;
  on<F extends AnyFunction | Callback>(
    type: string,
    callback: F,
    target?: unknown,
    useCapture?: boolean,
  ): F;
  on(type: string, callback: Callback, target?: unknown, useCapture = false): Callback {
    events.addListener(this, type, callback, target, useCapture, false);
    return callback;
  }

  /** Like `on`, but the listener is removed just before its first call. */
  once<K extends keyof NodeEventMap, F extends NodeListener<K>>(
    type: K,
    callback: F,
    target?: unknown,
    useCapture?: boolean,
  ): F;
  once<F extends AnyFunction | Callback>(
    type: string,
    callback: F,
    target?: unknown,
    useCapture?: boolean,
  ): F;
  once(type: string, callback: Callback, target?: unknown, useCapture = false): Callback {
    events.addListener(this, type, callback, target, useCapture, true);
    return callback;
  }

  /** Removes the listener that was added with these arguments or, with no callback, all of the type. */
  off(type: string, callback?: Callback, target?: unknown, useCapture = false): void {
    events.removeListener(this, type, callback, target, useCapture);
  }

  /** Removes every listener of a target. */
  targetOff(target: unknown): void {
    events.removeTarget(this, target);
  }

  hasEventListener(type: string, callback?: Callback, target?: unknown): boolean {
    return events.hasListener(this, type, callback, target);
  }

  /** Calls this node's listeners, and no other's. A listener's exception goes to the caller. */
  emit(type: string, a?: Untyped, b?: Untyped, c?: Untyped, d?: Untyped, e?: Untyped): void {
    const table = this._listeners;
    if (table !== null) (table.get(type) ?? table.get(canonicalType(type)))?.emit(a, b, c, d, e);
  }

  /** Sends `event` through the capture, target and bubble phases, with this node as its target. */
  dispatchEvent(event: Event): void {
    dispatchEvent(this, event);
  }

  // Pointers

  /** Stops pointer events to the node and, if `recursive`, to its present descendants. */
  pauseSystemEvents(recursive = false): void {
    pointer.setEventsPaused(this, true, recursive);
  }

  resumeSystemEvents(recursive = false): void {
    pointer.setEventsPaused(this, false, recursive);
  }

  /** False hides the subtree and keeps it from being hit, while its components go on running. */
  get visible(): boolean {
    return !(this._objFlags & flags.HIDDEN);
  }
  set visible(value: boolean) {
    pointer.setVisible(this, !!value);
  }

  /** False keeps the subtree from being hit. */
  get userInteractionEnabled(): boolean {
    return !(this._objFlags & flags.NO_INTERACTION);
  }
  set userInteractionEnabled(value: boolean) {
    pointer.setInteractive(this, !!value);
  }

  /**
   * Whether touches hit this node and reach its listeners; its children decide for themselves.
   * Until assigned, it is true just while the node has a touch or gesture listener.
   */
  get touchEnabled(): boolean {
    return pointer.isTouchEnabled(this);
  }
  set touchEnabled(value: boolean) {
    pointer.setTouchEnabled(this, !!value);
  }

  /** One slot for a `touchstart` listener; null clears it. */
  get ontouchstart(): TouchHandler | null {
    return events.touchHandlerOf(this, 'touchstart');
  }
  set ontouchstart(handler: TouchHandler | null) {
    events.setTouchHandler(this, 'touchstart', handler);
  }

  /** One slot for a `touchmove` listener; null clears it. */
  get ontouchmove(): TouchHandler | null {
    return events.touchHandlerOf(this, 'touchmove');
  }
  set ontouchmove(handler: TouchHandler | null) {
    events.setTouchHandler(this, 'touchmove', handler);
  }

  /** One slot for a `touchend` listener; null clears it. */
  get ontouchend(): TouchHandler | null {
    return events.touchHandlerOf(this, 'touchend');
  }
  set ontouchend(handler: TouchHandler | null) {
    events.setTouchHandler(this, 'touchend', handler);
  }

  /** One slot for a `touchcancel` listener; null clears it. */
  get ontouchcancel(): TouchHandler | null {
    return events.touchHandlerOf(this, 'touchcancel');
  }
  set ontouchcancel(handler: TouchHandler | null) {
    events.setTouchHandler(this, 'touchcancel', handler);
  }

  // Local transform. A real change emits `transform-changed`, and one such as `position-changed`.

  /** In the parent's space. */
  get position(): Readonly<Vec3> {
    return (viewsOf(this).position ??= this.getPosition());
  }
  set position(value: Readonly<Vec3>) {
    this.setPosition(value);
  }

  get x(): number {
    return this._transformData[this._transformOffset + POSITION];
  }
  set x(value: number) {
    readVector(this, POSITION, vector).x = value;
    local.setPosition(this, vector);
  }

  get y(): number {
    return this._transformData[this._transformOffset + POSITION + 1];
  }
  set y(value: number) {
    readVector(this, POSITION, vector).y = value;
    local.setPosition(this, vector);
  }

  get z(): number {
    return this._transformData[this._transformOffset + POSITION + 2];
  }
  set z(value: number) {
    readVector(this, POSITION, vector).z = value;
    local.setPosition(this, vector);
  }

  getPosition(out?: Vec3): Vec3 {
    local.adoptLiveEdits(this);
    return readVector(this, POSITION, out ?? new Vec3());
  }

  /** Keeps z when it is left out. */
  setPosition(position: Readonly<Vec3 | Vec2>): void;
  setPosition(x: number, y: number, z?: number): void;
  setPosition(x: Readonly<IVec2Like & { z?: number }> | number, y?: number, z?: number): void {
    readVector(this, POSITION, vector);
    local.setPosition(this, given(x, y, z));
  }

  /** Relative to the parent. It is normalised when set. */
  get rotation(): Readonly<Quat> {
    return (viewsOf(this).rotation ??= this.getRotation());
  }
  set rotation(value: Readonly<Quat>) {
    this.setRotation(value);
  }

  getRotation(out?: Quat): Quat {
    return readRotation(this, out ?? new Quat());
  }

  setRotation(rotation: Readonly<Quat>): void;
  setRotation(x: number, y: number, z: number, w: number): void;
  setRotation(x: Readonly<Quat> | number, y = NaN, z = NaN, w = NaN): void {
    local.adoptLiveEdits(this);
    local.setRotation(this, typeof x === 'object' && x ? x : Quat.set(quaternion, x, y, z, w));
  }

  /** Degrees, counterclockwise. They read back as written until a quaternion is set. */
  get eulerAngles(): Readonly<Vec3> {
    return local.eulerOf(this);
  }
  set eulerAngles(value: Readonly<Vec3>) {
    this.setRotationFromEuler(value);
  }

  /** Keeps z when it is left out. */
  setRotationFromEuler(degrees: Readonly<Vec3>): void;
  setRotationFromEuler(x: number, y: number, z?: number): void;
  setRotationFromEuler(x: Readonly<Vec3> | number, y?: number, z?: number): void {
    local.adoptLiveEdits(this);
    if (typeof x === 'number' && typeof z === 'undefined') vector.z = this.angle;
    local.setEuler(this, given(x, y, z));
  }

  /** Degrees about z, counterclockwise. Setting it clears any turn about x and y. */
  get angle(): number {
    return local.eulerOf(this).z;
  }
  set angle(degrees: number) {
    local.adoptLiveEdits(this);
    vector.x = vector.y = 0;
    vector.z = degrees;
    local.setEuler(this, vector);
  }

  get scale(): Readonly<Vec3> {
    return (viewsOf(this).scale ??= this.getScale());
  }
  set scale(value: Readonly<Vec3>) {
    this.setScale(value);
  }

  getScale(out?: Vec3): Vec3 {
    local.adoptLiveEdits(this);
    return readVector(this, SCALE, out ?? new Vec3());
  }

  /** Keeps z when it is left out. */
  setScale(scale: Readonly<Vec3 | Vec2>): void;
  setScale(x: number, y: number, z?: number): void;
  setScale(x: Readonly<IVec2Like & { z?: number }> | number, y?: number, z?: number): void {
    readVector(this, SCALE, vector);
    local.setScale(this, given(x, y, z));
  }

  /** Sets any of the three as one change. A Vec3 rotation is Euler angles. */
  setRTS(
    rotation?: Readonly<Quat | Vec3>,
    position?: Readonly<Vec3>,
    scale?: Readonly<Vec3>,
  ): void {
    local.setParts(this, rotation, position, scale);
  }

  /** The local transform as a matrix. Reading it gives a copy. */
  get matrix(): Readonly<Mat4> {
    return Mat4.fromRTS(new Mat4(), this.rotation, this.position, this.scale);
  }
  set matrix(value: Readonly<Mat4>) {
    motion.setMatrix(this, value);
  }

  /** Moves along the node's own axes, or the world's. */
  translate(offset: Readonly<Vec3>, space = NodeSpace.LOCAL): void {
    motion.translate(this, offset, space);
  }

  /** Turns about the node's own axes, or the world's. */
  rotate(rotation: Readonly<Quat>, space = NodeSpace.LOCAL): void {
    motion.rotate(this, rotation, space);
  }

  // World transform. Under a scale of zero, a setter leaves that local axis as it is.

  get worldPosition(): Readonly<Vec3> {
    return this.getWorldPosition((viewsOf(this).worldPosition ??= new Vec3()));
  }
  set worldPosition(value: Readonly<Vec3>) {
    this.setWorldPosition(value);
  }

  getWorldPosition(out?: Vec3): Vec3 {
    return world.readWorldPosition(this, out ?? new Vec3());
  }

  setWorldPosition(position: Readonly<Vec3>): void;
  setWorldPosition(x: number, y: number, z: number): void;
  setWorldPosition(x: Readonly<Vec3> | number, y = NaN, z = NaN): void {
    world.setWorldPosition(this, typeof x === 'object' && x ? x : Vec3.set(vector, x, y, z));
  }

  get worldRotation(): Readonly<Quat> {
    return this.getWorldRotation((viewsOf(this).worldRotation ??= new Quat()));
  }
  set worldRotation(value: Readonly<Quat>) {
    this.setWorldRotation(value);
  }

  getWorldRotation(out?: Quat): Quat {
    return world.readWorldRotation(this, out ?? new Quat());
  }

  setWorldRotation(rotation: Readonly<Quat>): void;
  setWorldRotation(x: number, y: number, z: number, w: number): void;
  setWorldRotation(x: Readonly<Quat> | number, y = NaN, z = NaN, w = NaN): void {
    world.setWorldRotation(this, typeof x === 'object' && x ? x : Quat.set(quaternion, x, y, z, w));
  }

  setWorldRotationFromEuler(x: number, y: number, z: number): void {
    world.setWorldRotation(this, Quat.fromEuler(quaternion, x, y, z));
  }

  /** The length of each of the node's axes in the world, negative where it is mirrored. */
  get worldScale(): Readonly<Vec3> {
    return this.getWorldScale((viewsOf(this).worldScale ??= new Vec3()));
  }
  set worldScale(value: Readonly<Vec3>) {
    this.setWorldScale(value);
  }

  getWorldScale(out?: Vec3): Vec3 {
    return world.readWorldScale(this, out ?? new Vec3());
  }

  setWorldScale(scale: Readonly<Vec3>): void;
  setWorldScale(x: number, y: number, z: number): void;
  setWorldScale(x: Readonly<Vec3> | number, y = NaN, z = NaN): void {
    world.setWorldScale(this, typeof x === 'object' && x ? x : Vec3.set(vector, x, y, z));
  }

  get worldMatrix(): Readonly<Mat4> {
    return readWorldMatrix(this, (this._worldMatrix ??= new Mat4()));
  }

  getWorldMatrix(out?: Mat4): Mat4 {
    return readWorldMatrix(this, out ?? new Mat4());
  }

  /** The world matrix without its translation. */
  getWorldRS(out?: Mat4): Mat4 {
    readWorldMatrix(this, (out ??= new Mat4()));
    out.m12 = out.m13 = out.m14 = 0;
    return out;
  }

  /** The world matrix without its scale. */
  getWorldRT(out?: Mat4): Mat4 {
    return Mat4.fromRT(
      out ?? new Mat4(),
      this.getWorldRotation(quaternion),
      this.getWorldPosition(vector),
    );
  }

  /** The node's -z in the world, as a new vector. */
  get forward(): Vec3 {
    return motion.worldAxis(this, Vec3.FORWARD);
  }
  set forward(direction: Vec3) {
    motion.face(this, direction, Vec3.UP);
  }

  /** The node's +y in the world, as a new vector. */
  get up(): Vec3 {
    return motion.worldAxis(this, Vec3.UP);
  }

  /** The node's +x in the world, as a new vector. */
  get right(): Vec3 {
    return motion.worldAxis(this, Vec3.RIGHT);
  }

  /** Points -z at a world position. */
  lookAt(position: Readonly<Vec3>, up: Readonly<Vec3> = Vec3.UP): void {
    motion.lookAt(this, position, up);
  }

  /** Takes a world point into the node's space. */
  inverseTransformPoint(out: Vec3, point: Readonly<Vec3>): Vec3 {
    return world.toLocal(this, Vec3.copy(out, point), Vec3.ZERO);
  }

  /** The `TransformBit`s of the world transform that changed in this frame. */
  get hasChangedFlags(): number {
    return invalidation.changedFlagsOf(this);
  }
  set hasChangedFlags(bits: number) {
    invalidation.setChangedFlags(this, bits);
  }

  /** Whether the world matrix will be recomputed when it is next read. */
  isTransformDirty(): boolean {
    return (this._objFlags & flags.WORLD_STALE) !== 0;
  }

  /** Recomputes the world matrix now. Every getter does so by itself. */
  updateWorldTransform(): void {
    refreshWorld(this);
  }

  /** Treats the subtree as moved. */
  invalidateChildren(bits: TransformBit): void {
    invalidation.invalidate(this, bits);
  }

  /** Cocos's short way to the node's UITransform, which scripts copy from its own components. */
  get _uiProps(): { readonly uiTransformComp: UITransform | null } {
    return { uiTransformComp: this._uiTransform };
  }

  // Cocos stores the transform under these names, and scripts that extend the engine read them.

  get _lpos(): Readonly<Vec3> {
    return this.position;
  }

  get _lrot(): Readonly<Quat> {
    return this.rotation;
  }

  get _lscale(): Readonly<Vec3> {
    return this.scale;
  }

  get _euler(): Readonly<Vec3> {
    return this.eulerAngles;
  }

  // Size and anchor. Setting either adds a UITransform, which starts at 0 × 0.

  get width(): number {
    return this._uiTransform?.width ?? 0;
  }
  set width(value: number) {
    setNodeSize(this, value, this.height);
  }

  get height(): number {
    return this._uiTransform?.height ?? 0;
  }
  set height(value: number) {
    setNodeSize(this, this.width, value);
  }

  /** Reading it gives a copy. */
  get contentSize(): Size {
    return this.getContentSize();
  }
  set contentSize(value: Readonly<Pick<Size, 'width' | 'height'>>) {
    this.setContentSize(value);
  }

  getContentSize(): Size {
    return new Size(this.width, this.height);
  }

  setContentSize(size: Readonly<Pick<Size, 'width' | 'height'>>): void;
  setContentSize(width: number, height: number): void;
  setContentSize(width: Readonly<Pick<Size, 'width' | 'height'>> | number, height = NaN): void {
    if (typeof width === 'object' && width) setNodeSize(this, width.width, width.height);
    else setNodeSize(this, width, height);
  }

  get anchorX(): number {
    return this._uiTransform?.anchorX ?? 0.5;
  }
  set anchorX(value: number) {
    setNodeAnchor(this, value, this.anchorY);
  }

  get anchorY(): number {
    return this._uiTransform?.anchorY ?? 0.5;
  }
  set anchorY(value: number) {
    setNodeAnchor(this, this.anchorX, value);
  }

  getAnchorPoint(): Vec2 {
    return new Vec2(this.anchorX, this.anchorY);
  }

  setAnchorPoint(anchor: Readonly<IVec2Like>): void;
  setAnchorPoint(x: number, y: number): void;
  setAnchorPoint(x: Readonly<IVec2Like> | number, y = NaN): void {
    if (typeof x === 'object' && x) setNodeAnchor(this, x.x, x.y);
    else setNodeAnchor(this, x, y);
  }

  /** @internal */
  override __describe(): string {
    return pathOf(this);
  }

  /** @internal */
  override __onDestroyRequested(): void {
    setActive(this, false);
  }

  /** @internal */
  override _onPreDestroy(): void {
    hierarchy.dismantle(this);
  }
}
