import { asArray, asObject, valueOr } from '../../files/json';
import { subAssetUuid } from '../../files/uuids';
import type { Meta, SourceFile } from '../importer';
import type { AssetName } from '../pictures/picture-assets';

/** By the ending of a sub-asset's name: its importer, and its list in the `.meta`'s `assetFinder`. */
const KINDS = {
  mesh: ['gltf-mesh', 'meshes'],
  skeleton: ['gltf-skeleton', 'skeletons'],
  material: ['gltf-material', 'materials'],
  texture: ['texture', 'textures'],
  image: ['gltf-embeded-image', ''],
  animation: ['gltf-animation', ''],
  prefab: ['gltf-scene', 'scenes'],
};

type Kind = keyof typeof KINDS;

/** The asset that stands for one item of a model. */
export interface SubAsset {
  id: AssetName;
  /** Its index in the file that Creator imported. For FBX, that was a converted file. */
  index: number;
  saved?: Meta;
  /** The uuid that other assets refer to. It differs from the item's own if the `.meta` replaces the item. */
  target: string;
}

const withoutKind = (name = ''): string => name.replace(/\.[a-z]+$/, '');

/** Creator replaces the characters that a file's name cannot have. */
const comparable = (name: string): string => name.replace(/[\\/:*?"<>|\s_-]/g, '');

/**
 * For each name, its index among the saved names. Equal names are paired in order, and so are
 * the names that are left over.
 */
export function matchByName(names: string[], saved: (string | undefined)[]): number[] {
  const taken = new Set<number>();
  const indices: number[] = [];
  for (const suffix of [/$/, /-\d+$/]) {
    const candidates = Array.from(saved, (name) => name && comparable(name.replace(suffix, '')));
    names.map(comparable).forEach((name, item) => {
      if (item in indices) return;
      const index = candidates.findIndex((each, i) => each === name && !taken.has(i));
      if (index >= 0) taken.add((indices[item] = index));
    });
  }
  let free = -1;
  return names.map((_, item) => {
    if (item in indices) return indices[item];
    while (taken.has(++free));
    return free;
  });
}

/** Gives the items of a model their uuids: those in the `.meta`, or else those that Creator would derive. */
export class SubAssets {
  constructor(
    private readonly file: SourceFile,
    private readonly isConverted: boolean,
  ) {}

  saved(kind: Kind): Meta[] {
    return Object.values(this.file.meta.subMetas).filter(
      ({ importer }) => importer === KINDS[kind][0],
    );
  }

  idOf({ uuid, name }: Pick<Meta, 'uuid' | 'name'>): AssetName {
    return { uuid, name: withoutKind(name), subPath: withoutKind(name) };
  }

  /** The ids that Creator gives to new sub-assets. If two share a name, all of them get their index. */
  derive(kind: Kind, given: string[]): AssetName[] {
    const names = given.map((name) => name || `Unnamed${kind[0].toUpperCase()}${kind.slice(1)}`);
    const hasRepeats = new Set(names).size < names.length;
    return names.map((each, index) => {
      const name = `${each}${hasRepeats ? `-${index}` : ''}.${kind}`;
      return this.idOf({ uuid: subAssetUuid(this.file.meta.uuid, name), name });
    });
  }

  assign(kind: Kind, items: { name: string }[]): SubAsset[] {
    const names = items.map(({ name }) => name);
    const targets = asArray(asObject(this.file.meta.userData.assetFinder)[KINDS[kind][1]]);
    const byIndex: Meta[] = [];
    this.saved(kind).forEach((sub, order) => {
      const listed = targets.indexOf(sub.uuid);
      const index = valueOr(sub.userData.gltfIndex, listed < 0 ? order : listed);
      // Creator adds generated levels of detail after the file's own meshes.
      if (index < 2 ** 16) byIndex[index] ??= sub;
    });
    const indices = this.isConverted
      ? matchByName(
          names,
          byIndex.map((sub) => withoutKind(sub.name)),
        )
      : names.map((_, index) => index);
    const derived = this.derive(kind, names);
    const used = new Set(indices.map((index) => byIndex[index]?.uuid));
    return indices.map((index, item) => {
      const saved = byIndex[index] as Meta | undefined;
      const id = saved ? this.idOf(saved) : derived[item];
      // An item that is newer than the `.meta` must not take the uuid of another item.
      if (!saved && used.has(id.uuid))
        id.uuid = subAssetUuid(this.file.meta.uuid, `${item}.${kind}`);
      return { id, index, saved, target: valueOr(targets[index], id.uuid) };
    });
  }
}
