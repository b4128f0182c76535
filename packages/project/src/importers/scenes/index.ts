import type { SavedTree } from '@copra/core/internal';
import type { Conversion, ImportContext, Importer } from '../importer';
import { SUPPORT } from '../support';
import { compact, toSavedTree } from './compact';
import type { RootType, SavedFile } from './read-saved';
import { forEachTyped, SavedObjects } from './saved-objects';
import { TreeReader } from './tree-reader';

const CONVERSIONS = new Map<string, Conversion[]>();
for (const [type, conversion] of SUPPORT.flatMap((part) =>
  Object.entries(part.conversions ?? {}),
)) {
  CONVERSIONS.set(type, [...(CONVERSIONS.get(type) ?? []), conversion]);
}

/** Turns the array that Creator saves into what a game restores. */
export async function importSavedTree(
  file: SavedFile,
  rootType: RootType,
  context: ImportContext,
): Promise<SavedTree> {
  const saved = new SavedObjects(await new TreeReader(context).read(file, rootType), 0);
  const converted = new Set<unknown>();
  forEachTyped(saved.items, (item) => {
    const conversions = CONVERSIONS.get(item.__type__!);
    // A conversion may move an object that is already converted into another object.
    if (!conversions || converted.has(item)) return;
    converted.add(item);
    for (const convert of conversions) convert(item, saved.resolve);
  });
  // What a conversion no longer refers to is dropped.
  return toSavedTree(converted.size > 0 ? compact(saved, () => {}) : saved.items);
}

function treeImporter(name: string, type: string, rootType: RootType): Importer {
  return {
    names: [name],
    extensions: [`.${name}`],
    async import(file, context) {
      const { uuid, ver } = file.meta;
      const data = await importSavedTree({ json: file.json(), uuid, ver }, rootType, context);
      // A scene has the name of its file, also after the file was renamed.
      if (rootType === 'cc.Scene') data.objects[0]._name = file.name;
      return [{ uuid, type, name: file.name, data }];
    },
  };
}

export const sceneImporters = [
  treeImporter('scene', 'cc.SceneAsset', 'cc.Scene'),
  treeImporter('prefab', 'cc.Prefab', 'cc.Node'),
];
