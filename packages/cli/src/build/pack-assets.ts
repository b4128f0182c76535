import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { AssetRecord } from '@copra/cc/internal';
import type { ImportedProject } from '@copra/project';
import type { BuiltGame } from '../client/game-data';
import { bundledAssetsOf, scenesOf, withDependencies } from './reach';

/** Contents by path in the output folder. */
export type Files = Map<string, Uint8Array>;

export interface PackedAssets {
  game: BuiltGame;
  files: Files;
  /** The pack that the first scene needs. */
  firstPack?: string;
  /** The bytes of pictures, sounds and so on, by the assets' type. */
  bytesByType: Map<string, number>;
}

/** A larger file gets a request of its own, so that it is cached alone and music can stream. */
const MAX_PACKED_BYTES = 256 * 1024;

/** Adds a file under a name that changes with its content. */
export function addHashed(
  files: Files,
  name: string,
  extension: string,
  bytes: Uint8Array,
): string {
  const path = `${name}-${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}${extension}`;
  files.set(path, bytes);
  return path;
}

/**
 * The scene whose pack holds each asset: the first scene, or the only one that needs the asset.
 * Shared assets and those of bundles have none, so no load downloads what it does not need.
 */
function packOwners({ manifest }: ImportedProject, first: string): Map<string, string | null> {
  const owners = new Map<string, string | null>();
  const scenes = scenesOf(manifest);
  const others = bundledAssetsOf(manifest).filter((uuid) => !scenes.includes(uuid));
  for (const uuid of withDependencies(manifest, others)) owners.set(uuid, null);
  for (const scene of scenes)
    for (const uuid of withDependencies(manifest, [scene]))
      owners.set(uuid, owners.has(uuid) ? null : scene);
  for (const uuid of withDependencies(manifest, [first])) owners.set(uuid, first);
  return owners;
}

/**
 * Copies the assets that the game can reach into few files.
 *
 * @param asOnePack Puts every file into the first scene's pack.
 */
export function packAssets(
  project: ImportedProject,
  reachable: Set<string>,
  scene: string,
  asOnePack: boolean,
): PackedAssets {
  const owners = packOwners(project, scene);
  const read = (path: string) => readFileSync(join(project.folder, path));
  const files: Files = new Map();
  const bytesByType = new Map<string, number>();
  const ownerOfFile = new Map<string, string | null>();
  const assets: Record<string, AssetRecord> = {};

  for (const uuid of [...reachable].sort()) {
    const { dataFile, ...record }: AssetRecord = project.manifest.assets[uuid];
    const owner = asOnePack ? scene : (owners.get(uuid) ?? null);
    const copy = (assets[uuid] = record as AssetRecord);
    // JSON stays in files of its own type, which hosts compress.
    if (dataFile && owner === scene && !asOnePack)
      copy.data = JSON.parse(read(dataFile).toString());
    else if (dataFile) copy.dataFile = add(dataFile, 'data', asOnePack ? scene : null);
    if (record.file) copy.file = add(record.file, record.type, owner);
  }

  function add(source: string, type: string, wanted: string | null): string {
    const bytes = read(source);
    const path = addHashed(files, 'assets/a', extname(source), bytes);
    const owner = asOnePack || bytes.length <= MAX_PACKED_BYTES ? wanted : null;
    // Two assets may have the same content.
    const before = ownerOfFile.get(path);
    if (before === undefined) bytesByType.set(type, (bytesByType.get(type) ?? 0) + bytes.length);
    const isShared = before !== undefined && before !== owner;
    ownerOfFile.set(path, before === scene || owner === scene ? scene : isShared ? null : owner);
    return path;
  }

  const packed: BuiltGame['packed'] = {};
  let firstPack: string | undefined;
  for (const owner of new Set(ownerOfFile.values())) {
    if (owner === null) continue;
    const paths = [...ownerOfFile.keys()].filter((path) => ownerOfFile.get(path) === owner);
    const pack = addHashed(
      files,
      'assets/pack',
      '.bin',
      Buffer.concat(paths.map((it) => files.get(it)!)),
    );
    let offset = 0;
    for (const path of paths) {
      packed[path] = [pack, offset, (offset += files.get(path)!.length)];
      files.delete(path);
    }
    if (owner === scene) firstPack = pack;
  }
  const game = { manifest: { ...project.manifest, assets }, scene, packed };
  return { game, files, firstPack, bytesByType };
}
