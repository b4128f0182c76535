// Gives an FBX file the tree, the units and the names that Creator's converters give it, since
// saved scenes depend on all of them.
import type { ModelMesh, ModelNode, ModelSkin } from '@copra/core/internal';
import { Matrix4 } from 'three';
import { LIMITS } from '../../../limits';
import type { SourceModel } from '../source-model';
import { numbersOf, openFbx } from './fbx-file';
import type { FbxFile, FbxObject } from './fbx-file';
import { readGeometry } from './geometry';
import { FbxMaterials } from './materials';
import { shapesOf } from './shapes';
import { bakeTake } from './takes';
import type { PosedNode, Timing } from './takes';
import { geometricTransform, poseReader, restingValue, upright } from './transforms';

export interface FbxOptions {
  /** Follows FBX2glTF instead of FBX-glTF-conv. */
  isLegacy: boolean;
  /** The `.meta`'s `fbx` settings. */
  unitConversion?: unknown;
  preferLocalTimeSpan?: unknown;
  animationBakeRate?: unknown;
}

/** By FBX's `TimeMode`. */
const FRAME_RATES = [
  30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 30, 23.976, 30, 96, 72, 59.94,
];

class FbxReader {
  private readonly nodes: ModelNode[] = [];
  private readonly posed: PosedNode[] = [];
  private readonly indices = new Map<FbxObject, number>();
  private readonly meshes: ModelMesh[] = [];
  private readonly skins: ModelSkin[] = [];
  private readonly skipped = new Set<string>();
  private readonly materials: FbxMaterials;
  /** The nodes that have made a mesh from each geometry, with what else that mesh depends on. */
  private readonly users = new Map<FbxObject, { node: ModelNode; variant: string }[]>();
  /** The factor for all vertices and translations, and the further factor for the top nodes. */
  private readonly unit: number;
  private readonly outerScale: number;

  constructor(
    private readonly file: FbxFile,
    private readonly options: FbxOptions,
  ) {
    this.materials = new FbxMaterials(file, options.isLegacy);
    const centimetres = file.settings.number('UnitScaleFactor', 1);
    const { isLegacy, unitConversion } = options;
    if (isLegacy) [this.unit, this.outerScale] = [0.01, centimetres];
    else if (unitConversion === 'hierarchy-level')
      [this.unit, this.outerScale] = [1, centimetres / 100];
    else [this.unit, this.outerScale] = [unitConversion === 'disabled' ? 1 : centimetres / 100, 1];
  }

  read(): SourceModel {
    const { file, nodes, meshes, skins, skipped, posed } = this;
    const { root } = file;
    const children = this.options.isLegacy
      ? [this.addNode(root, root, 0)]
      : this.addChildren(root, 0);
    posed.forEach((each, index) => this.addMesh(each, nodes[index]));
    const takes = file.objects.filter(({ type }) => type === 'AnimationStack');
    const clips = takes.map((take) => bakeTake(take, posed, this.timing(), skipped));
    this.materials.addOtherTextures();
    const { materials, textures, images } = this.materials;
    const scenes = [{ name: '', children }];
    return {
      nodes,
      scenes,
      defaultScene: 0,
      meshes,
      skins,
      materials,
      textures,
      images,
      clips,
      skipped,
    };
  }

  private timing(): Timing {
    const { isLegacy, preferLocalTimeSpan, animationBakeRate } = this.options;
    if (isLegacy) return { framesPerSecond: 30, start: 'keys' };
    const ownRate = FRAME_RATES[this.file.settings.number('TimeMode', 0)] ?? 30;
    return {
      framesPerSecond: Number(animationBakeRate) > 0 ? Number(animationBakeRate) : ownRate,
      start: preferLocalTimeSpan === false ? 'first key' : 'take',
    };
  }

  private addChildren(parent: FbxObject, depth: number): number[] {
    if (depth > LIMITS.nodeDepth)
      throw new Error(`its nodes are more than ${LIMITS.nodeDepth} levels deep`);
    return parent
      .all('Model')
      .flatMap((child) => (this.indices.has(child) ? [] : this.addNode(child, parent, depth + 1)));
  }

  private addNode(object: FbxObject, parent: FbxObject, depth: number): number {
    const { root, settings } = this.file;
    const isTop = parent === root && object !== root;
    const outer = isTop && { outerScale: this.outerScale, outerRotation: upright(settings) };
    const pose = poseReader(object, { parent, unit: this.unit, ...outer });
    const node: ModelNode = { name: object.name, children: [], ...pose(restingValue) };
    const index = this.nodes.push(node) - 1;
    this.posed.push({ object, pose, shapes: [] });
    this.indices.set(object, index);
    node.children = this.addChildren(object, depth);
    return index;
  }

  private addMesh(posed: PosedNode, node: ModelNode): void {
    const { object } = posed;
    const { isLegacy } = this.options;
    const geometries = object.all('Geometry');
    if (geometries.some(({ kind }) => /Surface|^Nurbs$|Patch/.test(kind)))
      this.skipped.add('NURBS surfaces');
    const source = geometries.find(({ kind }) => kind === 'Mesh');
    if (!source) return;
    const shapes = (posed.shapes = shapesOf(source));
    const slots = object.inputs
      .map((input) => input.object)
      .filter(({ type }) => type === 'Material');
    const transform = geometricTransform(object).premultiply(
      new Matrix4().makeScale(this.unit, this.unit, this.unit),
    );
    const variant = isLegacy
      ? ''
      : [transform.elements, slots.map(({ record }) => record.props[0])].join();
    const users = this.users.get(source) ?? [];
    const same = users.find((user) => user.variant === variant)?.node;
    if (same) return void Object.assign(node, { mesh: same.mesh, skin: same.skin });
    this.users.set(source, [...users, { node, variant }]);

    const deformers = source.all('Deformer');
    const clusters = deformers
      .flatMap((deformer) => (deformer.kind === 'Skin' ? deformer.all('Deformer') : []))
      .filter((cluster) => this.indices.has(cluster.all('Model')[0]));
    // The legacy converter makes one part for a material that fills several slots.
    const merged = slots.map((material, slot) => (isLegacy ? slots.indexOf(material) : slot));
    const bySlot = [...readGeometry(source, transform, merged, clusters, shapes)];
    if (bySlot.length === 0) return void (posed.shapes = []);
    if (!isLegacy) bySlot.sort(([a], [b]) => a - b);
    const parts = bySlot.map(([slot, part]) => ({
      ...part,
      material: this.materials.indexOf(slots[slot]),
    }));
    if (isLegacy) parts.sort((a, b) => a.material! - b.material!);
    const name = (!isLegacy && source.name) || object.name;
    const weights = shapes.map((shape) => shape.weightAt(shape.restingPercent));
    const shapeNames = shapes.map((shape) => shape.name);
    node.mesh = this.meshes.push({ name, parts, weights, shapeNames }) - 1;
    if (clusters.length > 0) node.skin = this.skins.push(this.readSkin(clusters)) - 1;
  }

  private readSkin(clusters: FbxObject[]): ModelSkin {
    const bindposes = clusters.flatMap(({ record }) => {
      // The file saves the mesh's transform relative to the joint, at the time of binding.
      const saved = numbersOf(record, 'Transform');
      const matrix = saved.length === 16 ? saved : new Matrix4().elements;
      return matrix.map((value, i) => (i >= 12 && i < 15 ? value * this.unit : value));
    });
    const joints = clusters.map((cluster) => this.indices.get(cluster.all('Model')[0])!);
    return { name: '', joints, bindposes };
  }
}

/** @throws With a cause that continues a sentence about the file. */
export function readFbx(bytes: Uint8Array, options: FbxOptions): SourceModel {
  return new FbxReader(openFbx(bytes), options).read();
}
