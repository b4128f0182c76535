import { _decorator, Color, Component } from '@copra/core';
import { Change, markChanged } from '@copra/core/internal';
import { nodesDrawnIn2D } from '../sync/drawables';
import { DrawItem } from './2d/draw-item';
import { scratchGeometry } from './2d/geometry-2d';
import { ModelRenderer } from './model-renderer';

const { ccclass } = _decorator;

/**
 * Makes the mesh or the particles of its node a part of the 2D drawing: they cover the 2D nodes that
 * come before the node, and those that come after it cover them.
 */
@ccclass('cc.UIMeshRenderer')
export class UIMeshRenderer extends Component {
  /** It has no triangles, and only holds the node's place in the 2D order. */
  #item: DrawItem | null = null;

  /** The renderer that it draws. */
  get modelComponent(): ModelRenderer | null {
    return this.getComponent(ModelRenderer);
  }

  override onEnable(): void {
    const { node } = this;
    const drawable = {
      node,
      isValid: true,
      _showsMeshes: true,
      __tint: Color.WHITE,
      __followsDensity: false,
      __build: () => scratchGeometry.clear(),
    };
    this.#item ??= new DrawItem(drawable);
    nodesDrawnIn2D.add(node);
    markChanged(node, Change.Layer);
  }

  override onDisable(): void {
    this.#item?.remove();
    this.#item = null;
    nodesDrawnIn2D.delete(this.node);
    markChanged(this.node, Change.Layer);
  }
}
