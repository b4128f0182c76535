// What the 3D pass draws. A component adds itself in `onEnable`, and leaves in `onDisable`.
import type { Node } from '@copra/core';
import { Registry } from '@copra/core/internal';
import type { Object3D } from 'three';
import type { MeshRenderer } from '../components/mesh-renderer';
import type { DrawContext } from './draw-context';

/** Something that draws itself with three.js objects. */
export interface Mount {
  /** Its layer and its visibility decide which cameras draw the object. */
  readonly node: Node;
  /** The same object each time, brought up to date. It runs for each camera that sees the node. */
  __place(context: DrawContext): Object3D;
  /** Gives back what it took from the context, when it leaves or the WebGL context is lost. */
  __release?(context: DrawContext): void;
}

export const meshRenderers = /* @__PURE__ */ new Registry<MeshRenderer>();
export const mounts = /* @__PURE__ */ new Registry<Mount>();
/** The nodes that have a UIMeshRenderer. The 2D pass has them drawn, each at its place in the 2D order. */
export const nodesDrawnIn2D = /* @__PURE__ */ new Set<Node>();
