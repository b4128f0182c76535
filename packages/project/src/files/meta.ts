import type { Meta } from '../importers/importer';
import { asObject, valueOr } from './json';

/** Gives a parsed `.meta` the shape that importers rely on. */
export function toMeta(json: unknown, uuid: string): Meta {
  const saved = asObject(json);
  const subMetas = Object.entries(asObject(saved.subMetas)).map(([id, sub]) => [
    id,
    toMeta(sub, valueOr(asObject(sub).uuid, `${uuid}@${id}`)),
  ]);
  return {
    ...saved,
    uuid,
    importer: valueOr(saved.importer, ''),
    ver: valueOr(saved.ver, ''),
    name: typeof saved.name === 'string' ? saved.name : undefined,
    userData: asObject(saved.userData),
    subMetas: Object.fromEntries(subMetas) as Meta['subMetas'],
  };
}

/** Whether a file was saved before `version`. A file without a `.meta` counts as current. */
export function isOlderThan(meta: Pick<Meta, 'ver'>, version: string): boolean {
  return meta.ver !== '' && versionOrder(meta.ver) < versionOrder(version);
}

function versionOrder(version: string): number {
  const [major, minor = 0, patch = 0] = version.split('.').map(Number);
  return major * 1e8 + minor * 1e4 + patch;
}
