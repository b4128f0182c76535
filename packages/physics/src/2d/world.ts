import { Vec2 } from '@copra/core';
import type { EventTarget, IEventified, Node } from '@copra/core';
import { announce, List, pathOf, perGame, warnOnce } from '@copra/core/internal';
import { createMatrix, maskFor } from '../world/collision-matrix';
import { DEFAULTS } from '../world/config';
import { StepClock } from '../world/step-clock';
import type { Backend2D } from './backends/backend';
import type { Box2DBackend } from './backends/box2d/backend';
import type { Collider2D } from './components/collider-2d';
import { PHYSICS_2D_PTM_RATIO } from './enums';
import type { IPhysics2DContact } from './types';

/** The values behind the properties of `PhysicsSystem2D`. */
export class Settings2D {
  enable = true;
  gravity = new Vec2(0, DEFAULTS.gravity.y * PHYSICS_2D_PTM_RATIO);
  allowSleep: boolean = DEFAULTS.allowSleep;
  autoSimulation: boolean = DEFAULTS.autoSimulation;
  fixedTimeStep: number = DEFAULTS.fixedTimeStep;
  maxSubSteps: number = DEFAULTS.maxSubSteps;
  velocityIterations = 10;
  positionIterations = 10;
  debugDrawFlags = 0;
}

/** The state of one game's 2D physics, and the order in which it may be changed. */
export class World2D {
  /** Null in a game without 2D physics. */
  backend: Backend2D | null = null;
  /** Receives every contact event. */
  system!: IEventified;
  readonly settings = new Settings2D();
  /** The settings that a script has assigned. Those keep their value when the game starts. */
  readonly assigned = new Set<keyof Settings2D>();
  readonly matrix = createMatrix();
  readonly clock = new StepClock();
  isStepping = false;
  /** Whether a step or another change is in progress, so that a new change has to wait. */
  isBusy = false;
  private readonly waiting = new List<() => void>();

  /**
   * Runs a change that may call listeners: now, or else after the one in progress. A listener may
   * therefore do anything, and the back end is never changed from inside itself.
   */
  defer(change: () => void): void {
    const { waiting } = this;
    waiting.push(change);
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      for (let i = 0; i < waiting.length; i++) waiting.at(i)();
    } finally {
      waiting.truncate(0);
      this.isBusy = false;
    }
  }

  step(dt: number, stepsLeft: number): void {
    this.isStepping = true;
    try {
      this.backend?.step(dt, stepsLeft);
    } finally {
      this.isStepping = false;
    }
  }

  maskFor(group: number): number {
    return maskFor(group, this.matrix);
  }

  /** Sends a contact event to the listeners of a collider or of the system. */
  send(
    source: IEventified,
    type: string,
    self: Collider2D,
    other: Collider2D,
    contact: IPhysics2DContact | null,
  ): void {
    announce(source as EventTarget, type, self, other, contact, self.node);
  }

  /** The back end. Without one, it warns once and says how to get it. */
  require(node: Node | null = null): Backend2D | null {
    if (!this.backend) {
      const fix = "Start the game with physics2d: 'box2d' or physics2d: 'builtin'.";
      warnAt(node, `2D physics is off in this game. ${fix}`);
    }
    return this.backend;
  }

  /** The Box2D back end. Without it, it warns once that `feature` does nothing. */
  requireDynamics(feature: string, node: Node | null = null): Box2DBackend | null {
    const backend = this.require(node);
    if (backend?.dynamics === null) {
      warnAt(node, `${feature} does nothing with builtin 2D physics. It needs physics2d: 'box2d'.`);
    }
    return backend?.dynamics ?? null;
  }
}

/** Warns once per game, and names the first node that the message applies to. */
export function warnAt(node: Node | null, message: string): void {
  warnOnce(() => (node ? `${pathOf(node)}: ${message}` : message), message);
}

export const currentWorld2D = /* @__PURE__ */ perGame(() => new World2D());
