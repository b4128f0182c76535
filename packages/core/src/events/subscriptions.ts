import type { CCObject } from '../object/cc-object';
import { SUBSCRIBED } from '../object/flags';

export interface Subscription {
  /** The object that is listened to. */
  readonly source: unknown;
  cancel(): void;
}

const byTarget = /* @__PURE__ */ new WeakMap<object, Set<Subscription>>();

function isDestroyable(target: unknown): target is CCObject {
  return typeof target === 'object' && target !== null && '_objFlags' in target;
}

/** Ties a listener's life to its target's, if that is something that can be destroyed. */
export function trackSubscription(target: unknown, subscription: Subscription): void {
  if (!isDestroyable(target)) return;
  target._objFlags |= SUBSCRIBED;
  let subscriptions = byTarget.get(target);
  if (!subscriptions) byTarget.set(target, (subscriptions = new Set()));
  subscriptions.add(subscription);
}

export function untrackSubscription(target: unknown, subscription: Subscription): void {
  if (isDestroyable(target)) byTarget.get(target)?.delete(subscription);
}

/** @param sparingOwn Keeps the listeners of the target on itself, as for its last `touchcancel`. */
export function cancelSubscriptions(target: CCObject, sparingOwn: boolean): void {
  if (!(target._objFlags & SUBSCRIBED)) return;
  for (const subscription of byTarget.get(target) ?? []) {
    if (!sparingOwn || subscription.source !== target) subscription.cancel();
  }
}
