import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { AssetRecord, Manifest } from '@copra/cc/internal';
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

/** Scripts fetch files of these types themselves, from their `nativeUrl`. */
const FETCHED_TYPES = ['cc.Asset', 'cc.BufferAsset'];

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

/** For each asset, the scenes and the assets of bundles whose load needs it. */
function usersByAsset(manifest: Manifest): Map<string, string[]> {
  const users = new Map<string, string[]>();
  for (const root of new Set([...scenesOf(manifest), ...bundledAssetsOf(manifest)])) {
    for (const uuid of withDependencies(manifest, [root])) {
      if (!users.has(uuid)) users.set(uuid, []);
      users.get(uuid)!.push(root);
    }
  }
  return users;
}

/** Replaces files by one that holds them all, and notes where each lies. */
function joinFiles(files: Files, paths: string[], extension: string, packed: BuiltGame['packed']) {
  const contents = paths.map((path) => files.get(path)!);
  const pack = addHashed(files, 'assets/pack', extension, Buffer.concat(contents));
  let offset = 0;
  paths.forEach((path, index) => {
    packed[path] = [pack, offset, (offset += contents[index].length)];
    files.delete(path);
  });
  return pack;
}

/**
 * Copies the assets that the game can reach into few files. Small files are joined if the first
 * scene needs them, or if exactly the same loads need them. So no load downloads more than it needs.
 *
 * @param asOnePack Puts every file into the first scene's pack.
 */
export function packAssets(
  project: ImportedProject,
  scene: string,
  asOnePack: boolean,
): PackedAssets {
  const files: Files = new Map();
  const bytesByType = new Map<string, number>();
  const usersByFile = new Map<string, string[]>();
  const fetched = new Set<string>();
  const assets: Record<string, AssetRecord> = {};
  const read = (path: string) => readFileSync(join(project.folder, path));

  function add(source: string, type: string, users: string[]): string {
    const bytes = read(source);
    const path = addHashed(files, 'assets/a', extname(source), bytes);
    if (FETCHED_TYPES.includes(type)) fetched.add(path);
    // Two assets may have the same content.
    const before = usersByFile.get(path);
    if (!before) bytesByType.set(type, (bytesByType.get(type) ?? 0) + bytes.length);
    usersByFile.set(path, [...new Set([...(before ?? []), ...users])].sort());
    return path;
  }

  for (const [uuid, users] of usersByAsset(project.manifest)) {
    const { dataFile, ...rest } = project.manifest.assets[uuid];
    const record: AssetRecord = (assets[uuid] = rest);
    if (dataFile && users.includes(scene)) record.data = JSON.parse(read(dataFile).toString());
    else if (dataFile) record.dataFile = add(dataFile, 'data', users);
    if (record.file) record.file = add(record.file, record.type, users);
  }

  const first: string[] = [];
  const groups = new Map<string, string[]>();
  for (const [path, users] of usersByFile) {
    if (!asOnePack && (fetched.has(path) || files.get(path)!.length > MAX_PACKED_BYTES)) continue;
    // JSON goes into packs of text, which hosts compress.
    const key = `${users}${path.endsWith('.json') ? '.txt' : '.bin'}`;
    if (asOnePack || users.includes(scene)) first.push(path);
    else groups.set(key, [...(groups.get(key) ?? []), path]);
  }
  const packed: BuiltGame['packed'] = {};
  const firstPack = first.length > 0 ? joinFiles(files, first, '.bin', packed) : undefined;
  for (const [key, paths] of groups)
    if (paths.length > 1) joinFiles(files, paths, extname(key), packed);

  const game = { manifest: { ...project.manifest, assets }, scene, packed };
  return { game, files, firstPack, bytesByType };
}
