import type { Node } from '@copra/core';
import { listensToGestures } from '@copra/core/internal';
import type { Hit } from '../picking/picker';
import type { Claim } from '../routing/claim';
import { isWithin } from '../routing/dispatcher';
import type { Dispatcher } from '../routing/dispatcher';
import type { TouchWatcher } from '../routing/touch-router';
import type { GestureThresholds } from '../settings';
import { Gesture, wantsTwoFingers } from './gesture';

/** The node on which two fingers make one gesture, if they do. */
function meetingPoint(first: Node, second: Node): Node | null {
  let node: Node | null = first;
  while (node && !isWithin(second, node)) node = node.parent;
  return first === second || wantsTwoFingers(node) ? node : null;
}

/** Sorts touches into gestures. A touch on whose path nobody listens for one is not followed. */
export class GestureRecognizer implements TouchWatcher {
  /** It is replaced, never changed, since listeners run during loops over it. */
  private gestures: readonly Gesture[] = [];

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly limits: GestureThresholds,
  ) {}

  pressed(claim: Claim, hit: Hit): void {
    let listener: Node | null = hit.node;
    while (listener && !listensToGestures(listener)) listener = listener.parent;
    // A finger that `preventSwallow` shares among nodes makes one gesture, on the first that asks.
    const { finger } = claim;
    const taken = this.gestures.some(
      (g) => g.first.finger === finger || g.second?.finger === finger,
    );
    if (!listener || taken) return;

    for (const other of this.gestures) {
      const node = meetingPoint(other.node, hit.node);
      if (node && other.isSingle) return other.join(claim, node);
      if (node && other.state === 'two') return;
    }
    const gesture = new Gesture(claim, hit, this.dispatcher, this.limits);
    gesture.earlierTap = this.gestures.find((other) => other.isFirstTapOf(gesture)) ?? null;
    this.gestures = [...this.gestures.filter((other) => other !== gesture.earlierTap), gesture];
  }

  moved(): void {
    const { gestures } = this;
    for (let i = 0; i < gestures.length; i++) gestures[i].move();
  }

  released(claim: Claim, lifted: boolean): void {
    this.gestures
      .find(({ first, second }) => claim === first || claim === second)
      ?.release(claim, lifted);
  }

  tick(dt: number): void {
    const { gestures } = this;
    for (let i = 0; i < gestures.length; i++) gestures[i].tick(dt);
    if (this.gestures.some(isSpent)) this.gestures = this.gestures.filter((g) => !isSpent(g));
  }
}

function isSpent(gesture: Gesture): boolean {
  return gesture.state === 'spent';
}
