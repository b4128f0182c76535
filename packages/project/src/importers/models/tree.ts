// The nodes of a model's prefab, as Creator arranges and names them.
import { Mat4, Quat, Vec3 } from '@copra/core';
import { isSkinned } from '@copra/core/internal';
import type { ModelData, ModelNode, ModelPose } from '@copra/core/internal';
import { LIMITS } from '../../limits';

export interface TreeNode {
  name: string;
  pose: ModelPose;
  children: TreeNode[];
  parent?: TreeNode;
  /** Its index among the model's nodes. An added root and a socket have none. */
  index?: number;
}

export interface ModelTree {
  root: TreeNode;
  /** By node index: the path from the root. */
  paths: Map<number, string>;
  sockets: { path: string; target: TreeNode }[];
  hasSkin: boolean;
}

function addChildren(parent: TreeNode, indices: number[], nodes: ModelNode[], depth: number): void {
  if (depth > LIMITS.nodeDepth)
    throw new Error(`its nodes are more than ${LIMITS.nodeDepth} levels deep`);
  const names = new Set<string>();
  parent.children = indices.map((index, position) => {
    const pose = nodes[index];
    let name = pose.name || (parent.index === undefined ? `Node-${index}` : '');
    if (name === '' || names.has(name)) name += `(__autogen ${position})`;
    names.add(name);
    const node: TreeNode = { name, pose, children: [], parent, index };
    addChildren(node, pose.children, nodes, depth + 1);
    return node;
  });
}

function pathOf({ name, parent }: TreeNode): string {
  if (!parent) return '';
  return parent.parent ? `${pathOf(parent)}/${name}` : name;
}

function descendants(node: TreeNode, descendInto = (_: TreeNode) => true): TreeNode[] {
  return node.children.flatMap((child) => [
    child,
    ...(descendInto(child) ? descendants(child, descendInto) : []),
  ]);
}

export function matrixOf({ position, rotation, scale }: ModelPose): Mat4 {
  const [t, s] = [position, scale].map((numbers) => Vec3.fromArray(new Vec3(), numbers));
  return Mat4.fromSRT(new Mat4(), Quat.fromArray(new Quat(), rotation), t, s);
}

function poseInRoot(node: TreeNode): ModelPose {
  const [matrix, r, t, s] = [new Mat4(), new Quat(), new Vec3(), new Vec3()];
  for (let each = node; each.parent; each = each.parent)
    Mat4.multiply(matrix, matrixOf(each.pose), matrix);
  Mat4.toSRT(matrix, r, t, s);
  return { position: [t.x, t.y, t.z], rotation: [r.x, r.y, r.z, r.w], scale: [s.x, s.y, s.z] };
}

/** Moves each topmost rigid mesh under a new child of the root, which follows the mesh's old parent. */
function makeSockets(root: TreeNode, model: ModelData): ModelTree['sockets'] {
  const isRigid = ({ index }: TreeNode) => {
    const node = model.nodes[index!];
    return node.mesh !== undefined && !isSkinned(model, node);
  };
  const moved = descendants(root, (node) => !isRigid(node))
    .filter((node) => isRigid(node) && node.parent !== root)
    .sort((a, b) => a.index! - b.index!);
  const sockets = new Map<TreeNode, TreeNode>();
  for (const node of moved) {
    const joint = node.parent!;
    let socket = sockets.get(joint);
    if (!socket) {
      socket = {
        name: `${joint.name} Socket`,
        pose: poseInRoot(joint),
        children: [],
        parent: root,
      };
      sockets.set(joint, socket);
      root.children.push(socket);
    }
    joint.children.splice(joint.children.indexOf(node), 1);
    socket.children.push(node);
    node.parent = socket;
  }
  return Array.from(sockets, ([joint, target]) => ({ path: pathOf(joint), target }));
}

/** @param promote Whether an only top node becomes the root. */
export function buildTree(
  model: ModelData,
  top: number[],
  name: string,
  promote: boolean,
): ModelTree {
  const only = promote && top.length === 1 ? model.nodes[top[0]] : undefined;
  const pose = only ?? { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  const root: TreeNode = { name, pose, children: [], index: only && top[0] };
  addChildren(root, only?.children ?? top, model.nodes, 1);
  const nodes = [root, ...descendants(root)].filter(({ index }) => index !== undefined);
  const hasSkin = nodes.some(({ index }) => isSkinned(model, model.nodes[index!]));
  const sockets = hasSkin ? makeSockets(root, model) : [];
  return {
    root,
    paths: new Map(nodes.map((node) => [node.index!, pathOf(node)])),
    sockets,
    hasSkin,
  };
}
