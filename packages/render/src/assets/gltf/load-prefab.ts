import {
  Animation,
  AnimationClip,
  Mat4,
  Mesh,
  Node,
  Prefab,
  Quat,
  SkeletalAnimation,
  Vec3,
} from '@copra/core';
import {
  computeNormals,
  describeUrl,
  encodeModelClip,
  fillClip,
  isSkinned,
  MeshShapes,
  morphOf,
  readGltf,
  weightTracksOf,
  withFlatNormals,
} from '@copra/core/internal';
import type { ModelData, ModelMesh, ModelNode, ProgressListener } from '@copra/core/internal';
import { GLB_BUFFER, WebIO } from '@gltf-transform/core';
import { MeshRenderer } from '../../components/mesh-renderer';
import { Skeleton } from '../../skinning/skeleton';
import { SkinnedMeshRenderer } from '../../skinning/skinned-mesh-renderer';
import { ModelMaterials, once } from './materials';
import { ModelFiles } from './model-files';

function makeMesh(source: ModelMesh): Mesh {
  const subMeshes = source.parts.map(({ geometry, shapes }) => {
    if (geometry.normals) return geometry;
    // Flat normals would need other vertices than those that the shapes move.
    return shapes?.length
      ? { ...geometry, normals: computeNormals(geometry) }
      : withFlatNormals(geometry);
  });
  const mesh = Object.assign(Mesh.fromData(subMeshes), { name: source.name });
  const morph = morphOf(source);
  if (morph) mesh._shapes = new MeshShapes(morph, subMeshes);
  return mesh;
}

/** Builds the nodes and assets of a model's scene, keeping the names that the file gives them. */
class SceneBuilder {
  private readonly nodes = new Map<number, Node>();
  private readonly meshes = new Map<number, Mesh>();
  private readonly skeletons = new Map<number, Skeleton>();
  private readonly paths = new Map<Node, string>();

  constructor(
    private readonly model: ModelData,
    private readonly materials: ModelMaterials,
    private readonly root: Node,
  ) {}

  async build(): Promise<void> {
    const { scenes, defaultScene, nodes } = this.model;
    if (!scenes[defaultScene])
      throw new Error(`it refers to scene ${defaultScene}, which it does not have`);
    this.addNodes(this.root, scenes[defaultScene].children);
    this.addAnimation();
    await Promise.all(
      Array.from(this.nodes, ([index, node]) => this.addRenderer(node, nodes[index])),
    );
  }

  private addNodes(parent: Node, indices: number[]): void {
    for (const index of indices) {
      const { name, position, rotation, scale, children } = this.model.nodes[index];
      const node = new Node(name || `Node ${index}`);
      node.position = Vec3.fromArray(new Vec3(), position);
      node.rotation = Quat.fromArray(new Quat(), rotation);
      node.scale = Vec3.fromArray(new Vec3(), scale);
      parent.addChild(node);
      this.nodes.set(index, node);
      this.addNodes(node, children);
    }
  }

  /** Clips and skeletons find nodes by path, so a node that no path could reach is renamed. */
  private pathOf(node: Node): string {
    return once(this.paths, node, () => {
      const parent = node.parent!;
      const name = node.name.replaceAll('/', '_');
      let unique = name;
      for (let n = 2; (parent.getChildByName(unique) ?? node) !== node; n++)
        unique = `${name} ${n}`;
      node.name = unique;
      return parent === this.root ? unique : `${this.pathOf(parent)}/${unique}`;
    });
  }

  private async addRenderer(node: Node, source: ModelNode): Promise<void> {
    if (source.mesh === undefined) return;
    const { parts } = this.model.meshes[source.mesh];
    const renderer = node.addComponent(
      isSkinned(this.model, source) ? SkinnedMeshRenderer : MeshRenderer,
    );
    renderer.mesh = once(this.meshes, source.mesh, () => makeMesh(this.model.meshes[source.mesh!]));
    if (renderer instanceof SkinnedMeshRenderer) {
      renderer.skeleton = once(this.skeletons, source.skin!, () => this.makeSkeleton(source.skin!));
      renderer.skinningRoot = this.root;
    }
    renderer.sharedMaterials = await Promise.all(
      parts.map(({ material }) => this.materials.get(material)),
    );
  }

  private makeSkeleton(index: number): Skeleton {
    const { name, joints, bindposes } = this.model.skins[index];
    const skeleton = new Skeleton(name);
    skeleton.joints = joints.map((joint) => {
      const node = this.nodes.get(joint);
      if (!node)
        throw new Error(`its skin ${index} has the joint ${joint}, which is not in its scene`);
      return this.pathOf(node);
    });
    skeleton.bindposes = joints.map((_, i) => Mat4.fromArray(new Mat4(), bindposes, 16 * i));
    return skeleton;
  }

  private addAnimation(): void {
    const { model, nodes } = this;
    const hasSkin = [...nodes.keys()].some((index) => isSkinned(model, model.nodes[index]));
    if (!hasSkin && model.clips.length === 0) return;
    // Scripts keep control of the nodes that no clip animates.
    const paths = new Map<number, string>();
    for (const { node } of model.clips.flatMap(({ tracks }) => tracks)) {
      if (nodes.has(node)) paths.set(node, this.pathOf(nodes.get(node)!));
    }
    const morphed = new Map<number, string>();
    for (const { node } of model.clips.flatMap(({ weightTracks }) => weightTracks)) {
      if (nodes.has(node)) morphed.set(node, this.pathOf(nodes.get(node)!));
    }
    const names = new Set<string>();
    const clips = model.clips.map((source, index) => {
      const clip = new AnimationClip(source.name || `Animation ${index}`);
      if (names.has(clip.name)) clip.name += ` ${index}`;
      names.add(clip.name);
      const { layout, bytes } = encodeModelClip(source, model.nodes, paths);
      const tracks = weightTracksOf(source, morphed);
      const wrapMode = AnimationClip.WrapMode.Loop;
      fillClip(clip, { duration: source.duration, wrapMode, model: layout, tracks }, bytes);
      return clip;
    });
    const animation = this.root.addComponent(hasSkin ? SkeletalAnimation : Animation);
    animation.clips = clips;
    animation.defaultClip = clips[0] ?? null;
  }
}

export async function loadPrefab(url: string, onProgress?: ProgressListener): Promise<Prefab> {
  const files = new ModelFiles(url, onProgress);
  const model = await readGltf({ GLB_BUFFER, WebIO }, await files.read(url), (uri) =>
    files.readLinked(uri),
  );
  const fileName = /([^/\\]+)\.gl(?:b|tf)(?:$|[?#])/i.exec(describeUrl(url));
  const prefab = new Prefab(fileName?.[1] ?? 'Model');
  prefab.data = new Node(prefab.name);
  await new SceneBuilder(model, new ModelMaterials(model, files), prefab.data).build();
  return prefab;
}
