import { classNameOf } from '../../classes/class-registry';
import { getClassMetadata } from '../../classes/metadata';
import {
  ACTIVE_IN_HIERARCHY,
  DESTROYING,
  DESTROY_PENDING,
  HAS_TIMERS,
  LOADED,
  LOADING,
  PRELOADED,
  RUNNING,
  STARTED,
} from '../../object/flags';
import { reportError } from '../../base/errors';
import { perGame } from '../../base/per-game';
import { currentScheduler } from '../../frame/scheduler';
import { List } from '../../base/list';
import type { Component } from './component';

type Hook = '__preload' | 'onLoad' | 'onEnable' | 'start' | 'onDisable' | 'onDestroy';
type Hooks = Partial<
  Record<Hook, () => unknown> & Record<'update' | 'lateUpdate', (dt: number) => void>
>;

/** A running component's place in the frame. Disabling it empties the entry where it lies. */
export interface UpdateEntry {
  component: Component | null;
  readonly order: number;
}

const entries = /* @__PURE__ */ perGame(() => ({
  waiting: new List<UpdateEntry>(),
  update: new List<UpdateEntry>(),
  lateUpdate: new List<UpdateEntry>(),
}));

// The hooks are protected, as in Cocos, so that only the engine calls them.
function hooksOf(component: Component): Hooks {
  return component as unknown as Hooks;
}

function report(error: unknown, component: Component, hook: string): void {
  reportError(error, component.node, `${classNameOf(component)}.${hook}`);
}

function reportRejection(result: Promise<unknown>, component: Component, hook: Hook): void {
  const ownGame = entries();
  result.catch((error: unknown) => {
    // The handler of a later game must not get it.
    if (entries() !== ownGame) throw error;
    report(error, component, hook);
  });
}

function call(component: Component, hook: Hook): void {
  try {
    const result = hooksOf(component)[hook]?.();
    if (result instanceof Promise) reportRejection(result, component, hook);
  } catch (error) {
    report(error, component, hook);
  }
}

export function executionOrderOf(component: Component): number {
  return getClassMetadata(component.constructor).executionOrder ?? 0;
}

function isLive(component: Component): boolean {
  return (
    (component.node._objFlags & ACTIVE_IN_HIERARCHY) !== 0 &&
    (component._objFlags & (DESTROY_PENDING | DESTROYING)) === 0
  );
}

export function preload(component: Component): void {
  if (component._objFlags & PRELOADED || !isLive(component)) return;
  component._objFlags |= PRELOADED;
  call(component, '__preload');
}

export function load(component: Component): void {
  if (component._objFlags & LOADING || !isLive(component)) return;
  component._objFlags |= LOADING;
  call(component, 'onLoad');
  component._objFlags |= LOADED;
}

const beforeDisable = /* @__PURE__ */ perGame(() => [] as ((component: Component) => void)[]);

/**
 * Calls `listener` just before any component's `onDisable`, until the game ends. A system can then
 * deliver the last event of a node while its scripts still listen.
 */
export function onBeforeDisable(listener: (component: Component) => void): void {
  beforeDisable().push(listener);
}

function shouldRun(component: Component): boolean {
  return component._enabled && (component._objFlags & LOADED) !== 0 && isLive(component);
}

/** Calls `onEnable` or `onDisable` if the component's state asks for it. */
export function syncRunning(component: Component): void {
  if (component._objFlags & RUNNING && !shouldRun(component)) {
    const listeners = beforeDisable();
    for (let i = 0; i < listeners.length; i++) listeners[i](component);
  }
  const flags = component._objFlags;
  const running = shouldRun(component);
  if (running === ((flags & RUNNING) !== 0)) return;
  component._objFlags ^= RUNNING;
  if (flags & HAS_TIMERS) {
    if (running) currentScheduler().resumeTarget(component);
    else currentScheduler().pauseTarget(component);
  }
  if (component.__updateEntry) component.__updateEntry.component = null;
  component.__updateEntry = null;
  const hooks = hooksOf(component);
  if (running && (hooks.update || hooks.lateUpdate || (hooks.start && !(flags & STARTED)))) {
    component.__updateEntry = { component, order: executionOrderOf(component) };
    entries().waiting.push(component.__updateEntry);
  }
  call(component, running ? 'onEnable' : 'onDisable');
}

/** A component that never loaded gets no `onDestroy`. */
export function unload(component: Component): void {
  syncRunning(component);
  if (component._objFlags & LOADING) call(component, 'onDestroy');
  if (component._objFlags & HAS_TIMERS) currentScheduler().unscheduleAllForTarget(component);
}

const orderOf = (entry: UpdateEntry): number => entry.order;

/** Starts the components enabled since the last call, and those that they enable in turn. */
export function runStarts(): void {
  const { waiting, update, lateUpdate } = entries();
  if (waiting.length === 0) return;
  for (let i = 0, sorted = 0; i < waiting.length; i++) {
    if (i === sorted) {
      waiting.sortBy(orderOf, i);
      sorted = waiting.length;
    }
    const entry = waiting.at(i);
    const { component } = entry;
    if (component === null) continue;
    if (hooksOf(component).update) enlist(update, entry);
    if (hooksOf(component).lateUpdate) enlist(lateUpdate, entry);
    if (component._objFlags & STARTED) continue;
    component._objFlags |= STARTED;
    call(component, 'start');
  }
  waiting.truncate(0);
  for (const list of unsorted) list.sortBy(orderOf);
  unsorted.clear();
}

const unsorted = /* @__PURE__ */ new Set<List<UpdateEntry>>();

function enlist(list: List<UpdateEntry>, entry: UpdateEntry): void {
  if (list.length > 0 && list.at(list.length - 1).order > entry.order) unsorted.add(list);
  list.push(entry);
}

/** Runs one of the two per-frame hooks, dropping empty entries on the way. */
export function runUpdates(hook: 'update' | 'lateUpdate', dt: number): void {
  const list = entries()[hook];
  const late = hook === 'lateUpdate';
  let kept = 0;
  for (let i = 0; i < list.length; i++) {
    const entry = list.at(i);
    const { component } = entry;
    if (component === null) continue;
    list.set(kept++, entry);
    try {
      if (late) hooksOf(component).lateUpdate?.(dt);
      else hooksOf(component).update?.(dt);
    } catch (error) {
      report(error, component, hook);
    }
  }
  list.truncate(kept);
}

/** Drops the entries of disabled components, which otherwise wait for a frame that is not paused. */
export function dropEmptyEntries(): void {
  for (const list of Object.values(entries())) {
    let kept = 0;
    for (let i = 0; i < list.length; i++) if (list.at(i).component) list.set(kept++, list.at(i));
    list.truncate(kept);
  }
}
