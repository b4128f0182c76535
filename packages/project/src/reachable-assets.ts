import type { Manifest } from '@copra/core/internal';

/** The uuids that a game can come to load: scenes, the assets of bundles, and all that they refer to. */
export function reachableAssets({
  assets,
  bundles,
}: Pick<Manifest, 'assets' | 'bundles'>): Set<string> {
  const uuids = new Set(
    Object.values(bundles).flatMap(({ scenes, paths }) =>
      [Object.values(scenes), ...Object.values(paths)].flat(),
    ),
  );
  for (const uuid of uuids) for (const next of assets[uuid]?.dependencies ?? []) uuids.add(next);
  return uuids;
}
