import { _decorator } from '@copra/core';
import { bits, field, finite } from '@copra/core/internal';
import { Renderer } from './renderer';

const { ccclass } = _decorator;

/** What the renderers of 3D things have. Add one of its subclasses. */
@ccclass('cc.ModelRenderer')
export class ModelRenderer extends Renderer {
  /** Higher is drawn later. Among transparent things it counts before distance. */
  @field(finite) priority = 0;
  /** A mask of layers. A camera that sees one of them draws this, whatever the node's layer is. */
  @field(bits, { savedAs: '_visFlags' }) visibility = 0;
}
