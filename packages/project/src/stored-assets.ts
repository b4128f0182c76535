import { posix } from 'node:path';
import type { AssetRecord } from '@copra/core/internal';
import type { ProjectCache } from './cache/project-cache';
import { uuidsIn } from './files/json';
import type { ImportedAsset } from './importers/importer';

/** Larger data gets a file, so that the manifest stays small. */
const MOST_INLINE_DATA = 2048;

/** An imported asset whose large parts lie in the cache. */
export interface StoredAsset {
  uuid: string;
  record: AssetRecord;
  subPath?: string;
  savedPrefabFile?: string;
}

export function storeAsset(
  cache: ProjectCache<unknown>,
  { uuid, type, name, subPath, data, file, savedPrefab }: ImportedAsset,
  source: string,
): StoredAsset {
  const record: AssetRecord = { type, name, source };
  if (data !== undefined) {
    const text = JSON.stringify(data);
    // Parsed again, so that a first import gives exactly what the cache gives later.
    if (text.length <= MOST_INLINE_DATA) record.data = JSON.parse(text);
    else record.dataFile = cache.store(text, 'json');
    const dependencies = uuidsIn(data);
    if (dependencies.size > 0) record.dependencies = [...dependencies];
  }
  if (file) record.file = cache.store(file.bytes, file.extension);
  const savedPrefabFile = savedPrefab && cache.store(JSON.stringify(savedPrefab), 'json');
  return { uuid, record, subPath, savedPrefabFile };
}

export function restoreAsset(
  cache: ProjectCache<unknown>,
  { uuid, record, subPath, savedPrefabFile }: StoredAsset,
): ImportedAsset {
  const json = (name: string) => JSON.parse(cache.read(name).toString());
  const { type, name, data, dataFile, file } = record;
  return {
    uuid,
    type,
    name,
    subPath,
    data: dataFile ? json(dataFile) : structuredClone(data),
    file: file ? { bytes: cache.read(file), extension: posix.extname(file) } : undefined,
    savedPrefab: savedPrefabFile ? json(savedPrefabFile) : undefined,
  };
}

/** The names of the asset's files in the cache. */
export function filesOf({ record, savedPrefabFile }: StoredAsset): string[] {
  return [record.dataFile, record.file, savedPrefabFile].filter((name) => name !== undefined);
}
