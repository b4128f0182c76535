import { createHash } from 'node:crypto';
import { isSkinned } from '@copra/core/internal';
import type { ModelData } from '@copra/core/internal';
import type { Fields } from '../../files/json';
import { compressUuid } from '../../files/uuids';
import type { ModelTree, TreeNode } from './tree';

const FILE_ID_NAMESPACE = '8fa06a75f07a44d482cfd08c3c986599';
const DEFAULT_MATERIAL = '620b6bf3-0369-4560-837f-2a2c00b73c26';
const DEFAULT_LAYER = 1 << 30;

/** The version 5 uuid of a place in the tree, by which a scene's overrides name their targets. */
function fileIdOf(place: string): string {
  const hash = createHash('sha1').update(FILE_ID_NAMESPACE, 'hex').update(place).digest();
  hash[6] = (hash[6] & 0x0f) | 0x50;
  hash[8] = (hash[8] & 0x3f) | 0x80;
  return compressUuid(hash.toString('hex', 0, 16), 2);
}

/** The uuids of a model's assets, by their indices in the model. */
export type ModelUuids = Record<'meshes' | 'skins' | 'materials' | 'clips', string[]>;

const reference = (uuid: string) => ({ __uuid__: uuid });

/** The array that Creator would have saved for the model's prefab. */
export function savePrefab(model: ModelData, tree: ModelTree, uuids: ModelUuids): Fields[] {
  const root = { __id__: 1 };
  const items: Fields[] = [{ __type__: 'cc.Prefab', _name: tree.root.name, data: root }];
  const add = (item: Fields) => ({ __id__: items.push(item) - 1 });
  const ids = new Map<TreeNode, { __id__: number }>();

  function renderer(index: number | undefined): Fields[] {
    const node = model.nodes[index ?? -1];
    if (node?.mesh === undefined) return [];
    const _mesh = reference(uuids.meshes[node.mesh]);
    const _materials = model.meshes[node.mesh].parts.map(({ material = -1 }) =>
      reference(uuids.materials[material] ?? DEFAULT_MATERIAL),
    );
    if (!isSkinned(model, node)) return [{ __type__: 'cc.MeshRenderer', _mesh, _materials }];
    const _skeleton = reference(uuids.skins[node.skin!]);
    return [
      { __type__: 'cc.SkinnedMeshRenderer', _mesh, _materials, _skeleton, _skinningRoot: root },
    ];
  }

  function animation(): Fields[] {
    const _clips = uuids.clips.map(reference);
    const fields = { _clips, _defaultClip: _clips[0] ?? null };
    if (!tree.hasSkin) return _clips.length > 0 ? [{ __type__: 'cc.Animation', ...fields }] : [];
    const _sockets = tree.sockets.map(({ path, target }) =>
      add({ __type__: 'cc.SkeletalAnimation.Socket', path, target: ids.get(target) }),
    );
    return [{ __type__: 'cc.SkeletalAnimation', ...fields, _sockets }];
  }

  function addNode(node: TreeNode, place: string) {
    const { position, rotation, scale } = node.pose;
    const vector = ([x, y, z]: number[]) => ({ __type__: 'cc.Vec3', x, y, z });
    const saved: Fields = {
      __type__: 'cc.Node',
      _name: node.name,
      _parent: node.parent ? ids.get(node.parent) : null,
      _lpos: vector(position),
      _lrot: { ...vector(rotation), __type__: 'cc.Quat', w: rotation[3] },
      _lscale: vector(scale),
      _layer: DEFAULT_LAYER,
    };
    const id = add(saved);
    ids.set(node, id);
    saved._children = node.children.map((child, i) => addNode(child, `${place}/${child.name}${i}`));
    saved._components = [...renderer(node.index), ...(node.parent ? [] : animation())].map(
      (component, i) => {
        const __prefab = add({
          __type__: 'cc.CompPrefabInfo',
          fileId: fileIdOf(`${place}/comp${i}`),
        });
        return add({ ...component, node: id, __prefab });
      },
    );
    saved._prefab = add({
      __type__: 'cc.PrefabInfo',
      root,
      asset: { __id__: 0 },
      fileId: fileIdOf(place),
    });
    return id;
  }

  addNode(tree.root, `${tree.root.name}0`);
  return items;
}
