import { Mat4, Mesh, Node, Prefab, Quat, Vec3 } from '@copra/core';
import type { BufferAttribute } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { MeshRenderer } from '../../components/mesh-renderer';
import type { Material } from '../material';
import { describeUrl } from '@copra/core/internal';
import type { ProgressListener } from '@copra/core/internal';
import type { Texture2D } from '../texture-2d';
import { readMaterial } from './materials';
import { hasTriangles, readPrimitive } from './meshes';
import { ModelFiles } from './model-files';
import { itemOf } from './schema';
import type { GltfDocument } from './schema';
import { readTexture } from './textures';

/** Makes each item once, however many others refer to it. */
function once<T>(make: (index: number) => T): (index: number) => T {
  const made: T[] = [];
  return (index) => (made[index] ??= make(index));
}

/** Builds nodes and assets from a glTF document, keeping the names that it gives them. */
class ModelReader {
  private readonly json: GltfDocument;
  private readonly placed = new Set<number>();

  constructor(
    private readonly parser: GLTFParser,
    private readonly files: ModelFiles,
  ) {
    this.json = parser.json as GltfDocument;
  }

  async readScene(root: Node): Promise<void> {
    const { scenes, scene = 0 } = this.json;
    await this.addNodes(root, itemOf(scenes, scene, 'scene').nodes);
  }

  private async addNodes(parent: Node, indices: number[] = []): Promise<void> {
    await Promise.all(indices.map((index) => this.addNode(parent, index)));
  }

  private async addNode(parent: Node, index: number): Promise<void> {
    const source = itemOf(this.json.nodes, index, 'node');
    if (this.placed.has(index)) throw new Error(`its node ${index} is in the tree twice`);
    this.placed.add(index);
    const node = new Node(source.name ?? `Node ${index}`);
    parent.addChild(node);
    if (source.matrix) node.matrix = Mat4.fromArray(new Mat4(), source.matrix);
    if (source.translation) node.position = Vec3.fromArray(new Vec3(), source.translation);
    if (source.rotation) node.rotation = Quat.fromArray(new Quat(), source.rotation);
    if (source.scale) node.scale = Vec3.fromArray(new Vec3(), source.scale);
    const [parts] = await Promise.all([
      source.mesh === undefined ? null : this.readMesh(source.mesh),
      this.addNodes(node, source.children),
    ]);
    if (parts) Object.assign(node.addComponent(MeshRenderer), parts);
  }

  private readonly readMesh = once(async (index) => {
    const { name = '', primitives } = itemOf(this.json.meshes, index, 'mesh');
    const drawn = primitives.filter(hasTriangles);
    const [subMeshes, sharedMaterials] = await Promise.all([
      Promise.all(drawn.map((primitive) => readPrimitive(primitive, this.readAccessor))),
      Promise.all(drawn.map(({ material = -1 }) => this.readMaterial(material))),
    ]);
    return { mesh: Object.assign(Mesh.fromData(subMeshes), { name }), sharedMaterials };
  });

  private readonly readAccessor = (index: number): Promise<BufferAttribute> => {
    itemOf(this.json.accessors, index, 'accessor');
    return this.parser.getDependency('accessor', index) as Promise<BufferAttribute>;
  };

  /** -1 is for a primitive that names no material. */
  private readonly readMaterial = once((index): Promise<Material> => {
    const plain = { pbrMetallicRoughness: { metallicFactor: 0 } };
    const source = index < 0 ? plain : itemOf(this.json.materials, index, 'material');
    return readMaterial(source, this.readTexture);
  });

  private readonly readTexture = once(async (index): Promise<Texture2D> => {
    const { images, samplers, textures } = this.json;
    const { source, sampler = -1, extensions } = itemOf(textures, index, 'texture');
    const imageIndex = extensions?.EXT_texture_webp?.source ?? source;
    const { uri, bufferView = 0 } = itemOf(images, imageIndex, 'image');
    const bytes = uri
      ? await this.files.readLinked(uri)
      : new Uint8Array((await this.parser.getDependency('bufferView', bufferView)) as ArrayBuffer);
    return readTexture(bytes, describeUrl(uri ?? `${imageIndex}`), samplers?.[sampler] ?? {});
  });
}

export async function readModel(url: string, onProgress?: ProgressListener): Promise<Prefab> {
  const files = new ModelFiles(url, onProgress);
  const fileName = /([^/\\]+)\.gl(?:b|tf)(?:$|[?#])/i.exec(describeUrl(url));
  const prefab = new Prefab(fileName?.[1] ?? 'Model');
  const root = (prefab.data = new Node(prefab.name));
  await new ModelReader(await files.open(), files).readScene(root);
  return prefab;
}
