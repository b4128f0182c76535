import { macro, NodeEventType } from '@copra/core';
import type { Event, Node } from '@copra/core';
import { deliverEvent, receivesPointerEvent } from '@copra/core/internal';
import type { Point } from '../events/coordinates';
import { EventTouch } from '../events/event-touch';
import { Touch } from '../events/touch';
import type { Hit, Picker } from '../picking/picker';
import type { DeviceEventMap } from '../server/device-events';
import type { Settings } from '../settings';
import { Claim, Finger } from './claim';
import { canHoldTouch, isWithin, withTarget } from './dispatcher';
import type { Dispatcher } from './dispatcher';

// The contract:
//
// 1. All fingers of a device event are updated first. Then each is dispatched, in the device's order.
// 2. A start goes to the top node, and on down while `preventSwallow` is set; at last to `input`.
//    Each of those gets a claim. A move goes down the claims by the same rule; an end goes to all.
// 3. Every way out leads through `close`, which ends a claim only if it is open. A claim whose node
//    is deactivated is closed at once; one that is lost otherwise, at its next event or frame's end.

type Action = DeviceEventMap['touch']['action'];

/** A finger of a device event. The mouse has no id, and under pointer lock it has a delta. */
export interface Contact extends Point {
  readonly id?: number;
  readonly dx?: number;
  readonly dy?: number;
}

/** Where a pointer counts as having come from, given where it last was. */
export function originOf(contact: Contact, last: Point): Point {
  return contact.dx === undefined
    ? last
    : { x: contact.x - contact.dx, y: contact.y - (contact.dy ?? 0) };
}

/** Follows the touches that nodes take. */
export interface TouchWatcher {
  pressed(claim: Claim, hit: Hit): void;
  moved(): void;
  released(claim: Claim, lifted: boolean): void;
  tick(dt: number): void;
}

/** The step by which an id is raised when the mouse and a finger would share it. */
const ID_STEP = 1000;

const touchOf = (finger: Finger): Touch => finger.touch;

/** Gives each touch to a node, and sees that it ends there exactly once. */
export class TouchRouter {
  /** The fingers that are down. It is replaced, never changed. */
  private fingers: readonly Finger[] = [];
  /** The fingers that have lifted, while their ends are being sent. */
  private lifting: readonly Finger[] = [];
  /** How many starts and moves are being delivered. */
  private sending = 0;

  constructor(
    private readonly picker: Picker,
    private readonly dispatcher: Dispatcher,
    private readonly settings: Settings,
    private readonly watcher: TouchWatcher | null,
  ) {}

  get touches(): Touch[] {
    return this.fingers.map(touchOf);
  }

  handle(action: Action, contacts: readonly Contact[]): void {
    if (action === 'start') return this.start(contacts);
    const changed = this.advance(contacts);
    if (action === 'move') this.move(changed);
    else this.end(changed, action === 'end');
  }

  cancelAll(): void {
    this.end(this.fingers, false);
  }

  /** Cancels the claims of nodes that can no longer hold a touch. */
  sweep(): void {
    const { fingers } = this;
    for (let i = 0; i < fingers.length; i++) {
      const { claims } = fingers[i];
      for (let j = 0; j < claims.length; j++) {
        if (claims[j].open && claims[j].isLost) this.drop(claims[j]);
      }
    }
  }

  nodeDeactivated(node: Node): void {
    if (this.fingers.length + this.lifting.length === 0) return;
    for (const claim of this.openClaims()) {
      if (claim.holder === node) claim.endEvents.after(node, () => this.drop(claim));
    }
  }

  /** A script on an inactive node is about to stop listening, so its cancel cannot wait any longer. */
  cancelEarly(node: Node): void {
    if (this.sending === 0) return;
    for (const claim of this.openClaims()) {
      if (!claim.dismiss(node)) continue;
      const { group } = claim;
      const fingers = group.map(({ finger }) => finger);
      const event = this.createEvent(NodeEventType.TOUCH_CANCEL, group, fingers, null);
      deliverEvent(claim.target as Node, event, (each) => each === node);
      for (const each of group) this.watcher?.released(each, false);
    }
  }

  /** See `input.cancelTouch`. */
  handOver(node: Node, id: number, keeper: Node | null): boolean {
    const claims = this.openClaims().filter(
      ({ finger, holder }) =>
        finger.touch.identifier === id && holder && holder !== keeper && isWithin(holder, node),
    );
    for (const claim of claims) {
      if (claim.starting) claim.endEvents.after(node, () => this.cancelBelow(claim, keeper));
      else this.cancelBelow(claim, keeper);
    }
    return claims.length > 0;
  }

  private get w3c(): boolean {
    return this.settings.touchModel === 'w3c';
  }

  private openClaims(): Claim[] {
    return [...this.fingers, ...this.lifting].flatMap(({ claims }) => claims.filter((c) => c.open));
  }

  private fingerOf(source: number | undefined): Finger | undefined {
    const { fingers } = this;
    for (let i = 0; i < fingers.length; i++) if (fingers[i].source === source) return fingers[i];
    return undefined;
  }

  /** Gives each known finger a fresh Touch, which leaves the events that listeners kept alone. */
  private advance(contacts: readonly Contact[]): readonly Finger[] {
    let changed: readonly Finger[] | undefined;
    for (let i = 0; i < contacts.length; i++) {
      const contact = contacts[i];
      const finger = this.fingerOf(contact.id);
      if (!finger || changed?.includes(finger)) continue;
      finger.touch = finger.touch.movedTo(contact, originOf(contact, finger.touch._at));
      changed = changed ? changed.concat(finger.alone) : finger.alone;
    }
    return changed ?? [];
  }

  private start(contacts: readonly Contact[]): void {
    // An id that starts again has lost its end.
    const stale = this.fingers.filter(({ source }) => contacts.some(({ id }) => id === source));
    this.end(stale, false);

    const started: Finger[] = [];
    for (const contact of contacts) {
      const source = contact.id;
      if (this.fingerOf(source) || (!macro.ENABLE_MULTI_TOUCH && this.fingers.length)) continue;
      let id = source ?? 0;
      while (this.fingers.some(({ touch }) => touch.identifier === id)) id += ID_STEP;
      const finger = new Finger(source, new Touch(contact, 0, id));
      const hit = this.picker.pick(contact, this.settings.touchModel);
      finger.offers = [hit];
      finger.touch.target = hit?.node ?? null;
      started.push(finger);
      this.fingers = [...this.fingers, finger];
    }
    for (const finger of started) while (finger.offers.length > 0) this.offer(finger, started);
  }

  private offer(finger: Finger, started: readonly Finger[]): void {
    const hit = finger.offers[0];
    const node = hit?.node ?? null;
    const group = node && this.w3c ? started.filter((f) => f.offers[0]?.node === node) : [finger];
    const hits = group.map(({ offers }) => offers.shift());
    let passed = true;
    if (!node || canHoldTouch(node)) {
      const claims = group.map((each) => this.open(each, node));
      passed = this.send(NodeEventType.TOUCH_START, claims, started, hit);
      claims.forEach((claim, i) => {
        if (node && claim.open && !claim.keeper) this.watcher?.pressed(claim, hits[i] as Hit);
      });
    }
    for (const each of group) {
      if (!passed || !node) each.offers = [];
      // Only the top node is picked beforehand, since it nearly always keeps the touch.
      else if (each.offers.length === 0) {
        each.offers = [
          ...this.picker.pickOthers(each.touch._at, this.settings.touchModel, node),
          null,
        ];
      }
    }
  }

  private open(finger: Finger, node: Node | null): Claim {
    const claim = new Claim(finger, node);
    if (finger.claims.push(claim) === 1) finger.touch.target = claim.target;
    return claim;
  }

  private move(moved: readonly Finger[]): void {
    for (let i = 0; i < moved.length; i++) setDue(moved[i], true);
    for (let i = 0; i < moved.length; i++) {
      const { claims } = moved[i];
      for (let j = 0; j < claims.length; j++) {
        const claim = claims[j];
        if (claim.open && claim.isLost) this.drop(claim);
        if (!claim.open || !claim.due) continue;
        const group = this.groupOf(claim, moved);
        const passed = this.send(NodeEventType.TOUCH_MOVE, group, moved, this.hitOf(claim));
        for (let k = 0; k < group.length; k++) {
          group[k].due = false;
          if (!passed) setDue(group[k].finger, false);
        }
      }
    }
    this.watcher?.moved();
  }

  private end(ended: readonly Finger[], lifted: boolean): void {
    if (ended.length === 0) return;
    this.fingers = this.fingers.filter((finger) => !ended.includes(finger));
    this.lifting = ended;
    for (const finger of ended) {
      finger.offers = [];
      setDue(finger, true);
    }
    for (const claim of ended.flatMap(({ claims }) => claims)) {
      if (!claim.open) continue;
      const released = lifted && !claim.isLost;
      const hit = released ? this.hitOf(claim) : null;
      const counts = released && (hit !== null || this.w3c || !claim.target);
      const type = counts ? NodeEventType.TOUCH_END : NodeEventType.TOUCH_CANCEL;
      this.close(type, this.groupOf(claim, ended), ended, hit, released);
    }
    this.lifting = [];
  }

  /** For a node that can hold no touch. Under the W3C's rules it loses them all in one event. */
  private drop(claim: Claim): void {
    if (!claim.open) return;
    const peers = this.w3c ? this.openClaims().filter((other) => claim.isPeer(other)) : [];
    this.cancel([claim, ...peers.filter(({ endEvents }) => !endEvents.busy)]);
  }

  private cancel(group: readonly Claim[]): void {
    const fingers = group.map(({ finger }) => finger);
    this.close(NodeEventType.TOUCH_CANCEL, group, fingers, null, false);
  }

  private close(
    type: NodeEventType,
    group: readonly Claim[],
    changed: readonly Finger[],
    hit: Hit | null,
    lifted: boolean,
  ): void {
    const [claim] = group;
    const { target } = claim;
    const former = claim.formerAncestor();
    for (const each of group) each.close();
    const event = this.createEvent(type, group, changed, hit);
    event._lifted = lifted;
    this.dispatcher.send(target, event, claim.audience);
    if (former && !event.isStopped()) {
      // Nodes that received the start would wait forever, now that nothing bubbles up to them.
      this.dispatcher.send(former, this.createEvent(type, group, changed, hit), (node, copy) => {
        copy.target = target;
        return !isWithin(target as Node, node) && receivesPointerEvent(node, copy);
      });
    }
    for (const each of group) this.watcher?.released(each, lifted);
  }

  private cancelBelow(claim: Claim, keeper: Node | null): void {
    const { holder, target } = claim;
    if (!claim.open || !holder || holder === keeper) return;
    if (!keeper || !isWithin(holder, keeper)) {
      return claim.endEvents.after(holder, () => claim.open && this.cancel(claim.alone));
    }
    const event = this.createEvent(NodeEventType.TOUCH_CANCEL, [claim], [claim.finger], null);
    event.simulate = true;
    claim.keeper = keeper;
    claim.rememberAncestors();
    const losers = new Set<Node>();
    for (let node = holder; node !== keeper; node = node.parent as Node) losers.add(node);
    const audience = (node: Node, cancel: Event): boolean =>
      losers.has(node) && withTarget(node, cancel);
    this.dispatcher.send(target, event, audience);
    this.watcher?.released(claim, false);
  }

  /** @returns Whether a listener let the event through. */
  private send(
    type: NodeEventType,
    group: readonly Claim[],
    changed: readonly Finger[],
    hit: Hit | null,
  ): boolean {
    const event = this.createEvent(type, group, changed, hit);
    for (let i = 0; i < group.length; i++) {
      group[i].rememberAncestors();
      group[i].endEvents.begin();
    }
    group[0].inFlight = event;
    group[0].group = group;
    this.sending++;
    this.dispatcher.send(group[0].target, event, group[0].audience);
    this.sending--;
    group[0].inFlight = null;
    for (let i = 0; i < group.length; i++) group[i].starting = group[i].endEvents.busy = false;
    for (let i = 0; i < group.length; i++) group[i].endEvents.finish();
    return event.preventSwallow;
  }

  private createEvent(
    type: NodeEventType,
    group: readonly Claim[],
    changed: readonly Finger[],
    hit: Hit | null,
  ): EventTouch {
    const { finger, target } = group[0];
    const fingers = this.w3c && target ? group.map((claim) => claim.finger) : changed;
    const { touches } = this;
    // With one finger down, the two lists are the same.
    const same = touches.length === 1 && fingers.length === 1 && touches[0] === finger.touch;
    const event = new EventTouch(same ? touches : fingers.map(touchOf), true, type, touches);
    event.touch = finger.touch;
    event.hit = hit;
    return event;
  }

  /** The claims that share an event with this one, which comes first. */
  private groupOf(claim: Claim, changed: readonly Finger[]): readonly Claim[] {
    return this.w3c && claim.target && changed.length > 1 ? withPeers(claim, changed) : claim.alone;
  }

  private hitOf({ target, finger: { touch } }: Claim): Hit | null {
    return target && this.picker.hitOn(target, touch._at, this.settings.touchModel);
  }
}

function withPeers(claim: Claim, changed: readonly Finger[]): Claim[] {
  const isPeer = (other: Claim): boolean => other.due && claim.isPeer(other);
  return [claim, ...changed.flatMap(({ claims }) => claims.filter(isPeer))];
}

function setDue({ claims }: Finger, due: boolean): void {
  for (let i = 0; i < claims.length; i++) claims[i].due = due;
}
