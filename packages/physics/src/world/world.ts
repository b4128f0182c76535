import { Quat, Vec3 } from '@copra/core';
import type { Component, Node } from '@copra/core';
import { Change, ChangeQueue, List, pathOf, perGame, warnOnce } from '@copra/core/internal';
import type { Backend, Dynamics, StepTiming } from '../backends/backend';
import { BuiltinBackend } from '../backends/builtin';
import { LISTENERS } from '../components/keys';
import { PhysicsMaterial } from '../components/physics-material';
import type { ShapePart } from '../components/shape-part';
import { ERigidBodyType } from '../enums';
import { ContactList } from '../events/contacts';
import { PairDispatcher } from '../events/pair-dispatcher';
import { PairTracker } from '../events/pair-tracker';
import { ShapeIndex } from '../queries/shape-index';
import { Stale } from './body';
import type { Body } from './body';
import { collectDynamicBelow, collectPaired } from './body-registry';
import { DEFAULTS } from './config';
import type { Joint } from './joint';
import type { Motion } from './motion';
import { SlotSet } from './slot-set';

/** Work that a component does for each step. */
export interface StepTask {
  slot: number;
  run(): void;
}

const refreshBody = (body: Body): void => body.refresh();

/** The state of one game's physics, and the stages of a step. */
export class World {
  readonly gravity = new Vec3(DEFAULTS.gravity);
  allowSleep: boolean = DEFAULTS.allowSleep;
  sleepThreshold: number = DEFAULTS.sleepThreshold;
  interpolation: boolean = DEFAULTS.interpolation;
  defaultMaterial = new PhysicsMaterial();

  readonly bodies = new SlotSet<'worldSlot', Body>('worldSlot');
  readonly staleBodies = new SlotSet<'staleSlot', Body>('staleSlot');
  readonly staleJoints = new SlotSet<'staleSlot', Joint>('staleSlot');
  readonly forced = new SlotSet<'forcedSlot', Motion>('forcedSlot');
  readonly beforeStep = new SlotSet<'slot', StepTask>('slot');
  /** Each runs once, after the pairs' events of the next step. */
  pendingEvents = new List<() => void>();
  readonly moves = new ChangeQueue<Body>(Change.Transform);
  /** The dynamic bodies that were awake in the last step. */
  readonly advanced = new List<Body>();
  /** Destroyed colliders whose listeners wait for their last Exits. */
  departed: ShapePart[] = [];

  readonly index = new ShapeIndex();
  readonly pairs = new PairTracker(new PairDispatcher(new ContactList(this)));
  /** Without the plugin nothing steps, but rays still find what the builtin back end can hold. */
  backend: Backend = new BuiltinBackend(this.index, this.pairs);
  isInstalled = false;
  /** The engine of Cocos that the back end replaces. */
  engine: string | undefined;

  private readonly nested = new List<Body>();
  private readonly leaving = new List<Body>();
  private spareEvents = new List<() => void>();
  private isWriting = false;
  private isDelivering = false;
  private hasNews = false;
  private hasBlended = false;

  constructor() {
    Object.assign(this.defaultMaterial, DEFAULTS.defaultMaterial);
  }

  /** The back end's dynamics. If it has none, warns once that `feature` does nothing. */
  dynamicsFor(feature: string, node: Node | null): Dynamics | null {
    const { dynamics } = this.backend;
    if (dynamics) return dynamics;
    const reason = this.isInstalled ? 'with builtin physics' : 'in a game without physics';
    const message = `${feature} does nothing ${reason}. Start the game with physics: 'rapier'.`;
    warnOnce(node ? `${pathOf(node)}: ${message}` : message, feature);
    return null;
  }

  /** Has every body take the world's settings again, which wakes it. */
  reconfigure(): void {
    for (let i = 0; i < this.bodies.size; i++) this.bodies.at(i).invalidate(Stale.Settings);
  }

  /** Applies what components have changed. A node that has only moved waits for `sync`. */
  refresh(): void {
    const { staleBodies } = this;
    // Always in the order of the changes, so that a query in between does not alter the simulation.
    for (let i = 0; i < staleBodies.size; i++)
      if (staleBodies.at(i).isStale) staleBodies.at(i).refresh();
    staleBodies.clear();
  }

  /** Applies all that scripts have changed. */
  sync(): void {
    if (this.isWriting) return;
    if (this.hasBlended) this.showPoses(null);
    this.refresh();
    this.moves.drain(refreshBody);
  }

  step(timing: Readonly<StepTiming>): void {
    if (this.isWriting) {
      throw new Error(
        'Physics cannot step while it moves nodes. Step outside transform listeners.',
      );
    }
    const { advanced, beforeStep, forced, staleJoints } = this;
    this.sync();
    for (let i = 0; i < staleJoints.size; i++) staleJoints.at(i).build();
    staleJoints.clear();
    const { dynamics } = this.backend;
    if (dynamics) {
      for (let i = 0; i < beforeStep.size; i++) beforeStep.at(i).run();
      for (let i = 0; i < forced.size; i++) forced.at(i).spendForces(dynamics);
    }
    forced.clear();
    for (let i = 0; i < advanced.length; i++) advanced.at(i).hasAdvanced = false;
    advanced.truncate(0);
    this.backend.step(timing);
    this.hasNews = true;
    this.writeNodes();
  }

  /** Emits the events of the steps since the last call. */
  emitEvents(): void {
    if (!this.hasNews || this.isDelivering) return;
    const { departed, pendingEvents } = this;
    if (departed.length > 0) this.departed = [];
    this.hasNews = false;
    this.isDelivering = true;
    try {
      this.pairs.deliver();
      this.pendingEvents = this.spareEvents;
      this.spareEvents = pendingEvents;
      for (let i = 0; i < pendingEvents.length; i++) pendingEvents.at(i)();
      pendingEvents.truncate(0);
    } finally {
      this.isDelivering = false;
    }
    if (departed !== this.departed) for (const collider of departed) collider[LISTENERS]?.clear();
  }

  /** Gives the colliders on and below a deactivated node their Exits, before its scripts are disabled. */
  readonly beforeDisable = ({ node }: Component): void => {
    const { leaving, pairs } = this;
    if (pairs.openCount === 0 || node.activeInHierarchy) return;
    const first = leaving.length;
    collectPaired(node, leaving);
    for (let i = first, end = leaving.length; i < end; i++) {
      if (!leaving.at(i).node.activeInHierarchy) pairs.closeSide(leaving.at(i));
    }
    leaving.truncate(first);
  };

  /** Puts the moving nodes this share of the way through the last step, or at its end for null. */
  showPoses(share: number | null): void {
    const { advanced } = this;
    this.hasBlended = share !== null;
    for (let i = 0; i < advanced.length; i++) {
      const body = advanced.at(i);
      if (body.isBehindNode) body.refresh();
      const { trail, pose } = body;
      body.isAheadOfNode = true;
      body.isBlended = share !== null && trail !== null && body.type === ERigidBodyType.DYNAMIC;
      if (share === null || !trail) continue;
      Vec3.lerp(trail.shown.position, trail.before.position, pose.position, share);
      Quat.slerp(trail.shown.rotation, trail.before.rotation, pose.rotation, share);
    }
    this.writeNodes();
  }

  /** Frees the back end. A script that has kept the system or an event then meets an empty world. */
  dispose(): void {
    for (const collider of this.departed) collider[LISTENERS]?.clear();
    this.backend.dispose();
    this.backend = new BuiltinBackend(this.index, this.pairs);
  }

  private writeNodes(): void {
    const { advanced, nested } = this;
    this.isWriting = true;
    try {
      for (let i = 0; i < advanced.length; i++) {
        const body = advanced.at(i);
        if (!body.isAheadOfNode) continue;
        // Moving a node drags along the bodies below it, which have poses of their own.
        collectDynamicBelow(body.node, nested);
        for (let j = 0; j < nested.length; j++)
          if (nested.at(j).isBehindNode) nested.at(j).refresh();
        body.writeNode();
        for (let j = 0; j < nested.length; j++) nested.at(j).writeNode();
        nested.truncate(0);
      }
    } finally {
      nested.truncate(0);
      this.isWriting = false;
    }
  }
}

export const currentWorld = /* @__PURE__ */ perGame(() => new World());
