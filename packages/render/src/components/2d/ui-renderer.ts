import { _decorator, Color, UITransform } from '@copra/core';
import {
  color,
  field,
  fieldChanged,
  isCocosProject,
  notify,
  oneOf,
  optional,
  perGame,
} from '@copra/core/internal';
import { Material } from '../../assets/material';
import { BlendFactor } from '../../effects/gfx';
import { materialsChanged, Renderer } from '../renderer';
import { DrawItem, Redraw } from './draw-item';
import { packBlend, scratchGeometry } from './geometry-2d';
import type { Geometry2D } from './geometry-2d';
import { setAlpha } from './inherited';

const { ccclass, requireComponent } = _decorator;

const blendFactor = /* @__PURE__ */ oneOf(BlendFactor);

const spriteMaterial = /* @__PURE__ */ perGame(() => {
  const material = new Material('ui-sprite-material');
  material.initialize({ effectName: 'builtin-sprite', defines: { USE_TEXTURE: true } });
  return material;
});

function dropMaterials(renderer: UIRenderer): void {
  renderer.sharedMaterials = [];
}

function recolor(renderer: UIRenderer): void {
  const { node, __item: item, color } = renderer;
  item?.watch.mark(Redraw.Paint);
  if (item || (node && isCocosProject())) setAlpha(node, renderer, color.a / 255);
  if (node) notify(node, 'color-changed', color);
}

/** The base of the 2D components that draw. They are drawn in tree order, parents first. */
@ccclass('cc.UIRenderer')
@requireComponent(UITransform)
export class UIRenderer extends Renderer {
  static readonly BlendState = BlendFactor;

  /** @internal Null while it is not enabled. */
  __item: DrawItem | null = null;

  /**
   * Tints what is drawn. Its alpha also fades the node's descendants. Assigning copies the value,
   * and a change emits `color-changed` on the node.
   */
  @field(color, { changed: recolor }) color: Readonly<Color> = new Color(255, 255, 255, 255);
  /** What the drawn colour is multiplied by. A `customMaterial` brings its own factors. */
  @field(blendFactor) srcBlendFactor = BlendFactor.SRC_ALPHA;
  /** What the colour behind is multiplied by. `ONE` adds light. */
  @field(blendFactor) dstBlendFactor = BlendFactor.ONE_MINUS_SRC_ALPHA;
  /** A material with a sprite effect, which replaces the default one. */
  @field(optional(Material, 'Material'), { changed: dropMaterials })
  customMaterial: Material | null = null;

  declare protected _color: Color;
  /** Until then, drawing needs no default material. */
  #materialsWereSet = false;

  /** @internal */
  get __tint(): Readonly<Color> {
    return this._color;
  }

  /** @internal */
  get __blend(): number {
    return packBlend(this.srcBlendFactor, this.dstBlendFactor);
  }

  /** @internal Null for the default one. */
  get _material(): Material | null {
    if (!this.#materialsWereSet && this._materials.length === 0) return this.customMaterial;
    const material = this.getRenderMaterial(0);
    return material === spriteMaterial() ? null : material;
  }

  /** @internal */
  get __followsDensity(): boolean {
    return false;
  }

  /** Without a material of its own, that is `customMaterial` or else the default sprite material. */
  override getSharedMaterial(index: number): Material | null {
    return (
      super.getSharedMaterial(index) ??
      (index === 0 ? (this.customMaterial ?? spriteMaterial()) : null)
    );
  }

  /** Rebuilds it before it is next drawn. Its own setters do so already. */
  markForUpdateRenderData(enable = true): void {
    if (enable) this.__item?.watch.mark(Redraw.Shape);
  }

  /** Applies the material again. Its own setters do so already. */
  updateMaterial(): void {
    this.markForUpdateRenderData();
  }

  /** Applies blend factors that a script wrote to `_srcBlendFactor` and `_dstBlendFactor`. */
  _updateBlendFunc(): void {
    this.markForUpdateRenderData();
  }

  /** @internal */
  [fieldChanged](): void {
    this.markForUpdateRenderData();
  }

  /** @internal */
  override [materialsChanged](): void {
    this.#materialsWereSet = true;
    this.markForUpdateRenderData();
  }

  /** Gives the node a UITransform again, if it has lost its own. */
  override onLoad(): void {
    if (!this.getComponent(UITransform)) this.addComponent(UITransform);
    if (isCocosProject()) setAlpha(this.node, this, this._color.a / 255);
  }

  override onEnable(): void {
    this.__item ??= new DrawItem(this);
    setAlpha(this.node, this, this._color.a / 255);
  }

  override onDisable(): void {
    this.#withdraw();
    // In Cocos, the colour of a disabled component still fades the descendants.
    if (!isCocosProject()) setAlpha(this.node, this, 1);
  }

  override onDestroy(): void {
    this.#withdraw();
    setAlpha(this.node, this, 1);
  }

  /** @internal */
  __build(_density: number): Geometry2D {
    return scratchGeometry.clear();
  }

  #withdraw(): void {
    this.__item?.remove();
    this.__item = null;
  }
}
