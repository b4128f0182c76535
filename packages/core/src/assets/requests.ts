// Scripts' loads: their callbacks, the order in which they finish, and waiting for them in a test.
import { reportError } from '../base/errors';
import { error as logError } from '../base/log';
import { onGameEnd, perGame } from '../base/per-game';
import type { AbstractConstructor, Untyped } from '../base/types';
import type { Asset } from '../object/asset';
import { CCObject } from '../object/cc-object';
import { assetCache } from './asset-cache';
import type { LoadProgress } from './asset-cache';

/** An asset of a load, as a progress callback gets it. */
export interface RequestItem {
  readonly id: string;
  readonly uuid: string;
  /** Its file in the project. */
  readonly url: string;
}

export type OnProgress = (finished: number, total: number, item: RequestItem) => void;
/** `result` is undefined if there is an error, although it is typed as in Cocos. */
export type OnComplete<T> = (error: Error | null, result: T) => void;
export type AssetType<T extends Asset = Asset> = AbstractConstructor<T>;

const requests = /* @__PURE__ */ perGame(() => {
  const state = {
    inOrder: false,
    ended: false,
    pending: new Set<Promise<void>>(),
    last: Promise.resolve(),
  };
  onGameEnd(() => (state.ended = true));
  return state;
});

/** Makes this game's loads run one after another, so that a test repeats. */
export function finishLoadsInOrder(): void {
  requests().inOrder = true;
}

/** Resolves when the loads that have been started have called back. Undefined if there are none. */
export function pendingLoads(): Promise<unknown> | undefined {
  const { pending } = requests();
  return pending.size > 0 ? Promise.all(pending) : undefined;
}

/** Sorts out the optional type, progress callback and last callback of a load. */
export function parseArguments(args: readonly unknown[]): {
  type?: AssetType;
  onProgress?: OnProgress;
  onComplete?: OnComplete<Untyped>;
} {
  // The placeholder for a class that Copra lacks, such as `sp.SkeletonData`, is no Asset.
  const isType = (arg: unknown): boolean =>
    typeof arg === 'function' && arg.prototype instanceof CCObject;
  const type = args.find(isType) as AssetType | undefined;
  const callbacks = args.filter((arg) => typeof arg === 'function' && !isType(arg));
  // `load(path, onProgress, null)` has no last callback.
  const onComplete = args.at(-1) === null && callbacks.length === 1 ? undefined : callbacks.pop();
  return {
    type,
    onProgress: callbacks[0] as OnProgress | undefined,
    onComplete: onComplete as OnComplete<Untyped> | undefined,
  };
}

/**
 * Runs a load, and calls back once. A load of a game that has ended never calls back.
 *
 * @param work Gets a function for its progress, and one that keeps assets until the callback ran.
 */
export function request<T>(
  work: (progress: LoadProgress, hold: <A extends Asset>(assets: A[]) => A[]) => Promise<T>,
  { onProgress, onComplete }: { onProgress?: OnProgress | null; onComplete?: OnComplete<T> | null },
  waitsForNetwork = false,
): void {
  const state = requests();
  const cache = assetCache();
  const guarded = (call: () => void): void => {
    try {
      if (!state.ended) call();
    } catch (error) {
      reportError(error, null, "A load's callback");
    }
  };
  const progress: LoadProgress = (finished, total, uuid) =>
    guarded(() => {
      onProgress?.(finished, total, { id: uuid, uuid, url: cache.recordOf(uuid)?.source ?? uuid });
    });
  const held: Asset[] = [];
  const hold = <A extends Asset>(assets: A[]): A[] => {
    for (const asset of assets) held.push(asset);
    return assets;
  };
  const run = async (): Promise<void> => {
    let error: Error | null = null;
    let result!: T;
    try {
      if (!state.ended) result = await work(progress, hold);
    } catch (cause) {
      error = cause instanceof Error ? cause : new Error(String(cause));
    }
    for (const asset of held) asset.decRef(false);
    guarded(() => (onComplete ? onComplete(error, result) : error && logError(error.message)));
    state.pending.delete(done);
  };
  const queued = state.inOrder && !waitsForNetwork;
  const done = (queued ? state.last : Promise.resolve()).then(run);
  if (queued) state.last = done;
  if (!waitsForNetwork) state.pending.add(done);
}
