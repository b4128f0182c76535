import { isObject } from '../../files/json';
import { LIMITS } from '../../limits';
import { copyValue, isReference, SavedObjects } from './saved-objects';
import type { Item } from './saved-objects';

/** The parsed content of a scene or a prefab. */
export interface SavedFile {
  json: unknown;
  uuid: string;
  /** The `ver` of its `.meta`. */
  ver: string;
}

export type RootType = 'cc.Scene' | 'cc.Node';

/** Reports a fault of the file, at a node if one is known. */
export type ReportFault = (cause: string, effect: string, node?: number) => void;

export function checkObjectCount(count: number): void {
  if (count <= LIMITS.objects) return;
  const limit = LIMITS.objects.toLocaleString('en');
  throw new Error(`With its prefabs it has more than ${limit} objects, which is the limit.`);
}

/** Copies a file's objects, so that each reference among them is valid. */
export function readSaved(
  { json, uuid }: SavedFile,
  rootType: RootType,
  report: ReportFault,
): SavedObjects {
  const kind = rootType === 'cc.Scene' ? 'scene' : 'prefab';
  const asset: unknown = Array.isArray(json) ? json[0] : undefined;
  if (!Array.isArray(json) || !isObject(asset)) {
    throw new Error(`The file is not a ${kind}: it holds no list of objects.`);
  }
  checkObjectCount(json.length);
  const replace = (id: unknown) => {
    // A script's field may hold the prefab that the script is in.
    if (id === 0) return { __uuid__: uuid };
    if (typeof id === 'number' && isObject(json[id])) return { __id__: id };
    const cause = `It refers to object ${JSON.stringify(id)}, which the file does not have.`;
    report(cause, 'The reference is null.');
    return null;
  };
  const items = json.map((item) => (isObject(item) ? (copyValue(item, replace) as Item) : {}));
  const root = items[0][rootType === 'cc.Scene' ? 'scene' : 'data'];
  if (!isReference(root) || items[root.__id__].__type__ !== rootType) {
    throw new Error(`The file is not a ${kind}: it has no root node.`);
  }
  const saved = new SavedObjects(items, root.__id__);
  for (const item of items) {
    if ('_trs' in item) throw new Error('The file was saved by Cocos Creator 2.x.');
    const fileId = saved.resolve(item.__prefab ?? item._prefab)?.fileId;
    item.__fileId = typeof fileId === 'string' ? fileId : undefined;
    if (item.__overrides) item.__overrides = undefined;
  }
  return saved;
}
