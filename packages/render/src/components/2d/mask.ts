import { _decorator, Color, Component, isValid, UITransform, Vec3 } from '@copra/core';
import type { Vec2 } from '@copra/core';
import {
  field,
  fieldChanged,
  flag,
  isCocosProject,
  number,
  oneOf,
  optional,
  pathOf,
  refuse,
  setClip,
  stored,
  uiTransformOf,
} from '@copra/core/internal';
import type { Clip } from '@copra/core/internal';
import type { SpriteFrame } from '../../assets/sprite-frame';
import { drawChanges, DrawItem, Redraw } from './draw-item';
import { scratchGeometry } from './geometry-2d';
import type { Geometry2D } from './geometry-2d';
import { Graphics } from './graphics/graphics';
import { enabledMasks } from './inherited';
import { Sprite } from './sprite';
import { UIRenderer } from './ui-renderer';

const { ccclass, disallowMultiple, requireComponent } = _decorator;

export enum MaskType {
  /** The node's rectangle. */
  GRAPHICS_RECT = 0,
  /** The ellipse inside that rectangle. */
  GRAPHICS_ELLIPSE = 1,
  /** Whatever is drawn with the node's Graphics. */
  GRAPHICS_STENCIL = 2,
  /** Where the node's Sprite is opaque enough. */
  SPRITE_STENCIL = 3,
}

/** Limits what is drawn in 2D, and what is hit, on its node and below. Masks may be nested. */
@ccclass('cc.Mask')
@disallowMultiple
@requireComponent(UITransform)
export class Mask extends Component {
  /** The last three are the names that Creator 3.0 to 3.5 had. */
  static readonly Type = {
    ...MaskType,
    RECT: MaskType.GRAPHICS_RECT,
    ELLIPSE: MaskType.GRAPHICS_ELLIPSE,
    IMAGE_STENCIL: MaskType.SPRITE_STENCIL,
  } as const;

  /** A stencil type adds a Graphics or a Sprite to the node, if it has none: see `subComp`. */
  @field(oneOf(MaskType)) type = MaskType.GRAPHICS_RECT;
  /** True shows what is outside the shape instead. */
  @field(flag) inverted = false;
  /** How many sides the ellipse has, from 3 to 10,000. */
  @field(number({ min: 3, max: 10000, clamps: true })) segments = 64;
  /** The alpha, from 0 to 1, that a sprite stencil must exceed. */
  @field(number({ min: 0, max: 1, clamps: true })) alphaThreshold = 0.1;

  /** The stencil that the mask removes when its type changes. */
  @stored(optional(UIRenderer, 'UIRenderer')) private __ownStencil: UIRenderer | null = null;
  #item: DrawItem | null = null;
  #thresholdWasSet = false;
  readonly #clip: Clip = { contains: (x, y) => this.#covers(x, y) !== this.inverted };

  /** The frame of a sprite stencil. */
  get spriteFrame(): SpriteFrame | null {
    const stencil = this.subComp;
    return stencil instanceof Sprite ? stencil.spriteFrame : null;
  }
  set spriteFrame(frame: SpriteFrame | null) {
    const stencil = this.subComp;
    if (stencil instanceof Sprite) stencil.spriteFrame = frame;
    else if (frame) {
      const advice = 'set Mask.type to Mask.Type.SPRITE_STENCIL before its spriteFrame.';
      refuse(new Error(`${pathOf(this.node)}: ${advice}`));
    }
  }

  /** The component that gives a stencil its shape, and is not shown. Null for the other types. */
  get subComp(): Sprite | Graphics | null {
    const stencil = this.#stencilClass;
    if (!stencil) return null;
    const { components } = this.node;
    for (let i = 0; i < components.length; i++) {
      const component = components[i];
      if (component instanceof stencil && isValid(component, true)) return component;
    }
    return null;
  }

  /** The name that `subComp` had before Creator 3.6. */
  get graphics(): Graphics | null {
    const stencil = this.subComp;
    return stencil instanceof Graphics ? stencil : null;
  }

  /** Whether a world point shows through this mask. A sprite stencil's alpha is not considered. */
  isHit({ x, y }: Readonly<Vec2>): boolean {
    const point = new Vec3(x, y, this.node.worldPosition.z);
    this.node.inverseTransformPoint(point, point);
    return this.#clip.contains(point.x, point.y);
  }

  override onLoad(): void {
    this.#provideStencil();
  }

  override onEnable(): void {
    this.#item ??= new DrawItem(this);
    enabledMasks.set(this.node, this);
    this.#refresh();
  }

  override onDisable(): void {
    this.#item?.remove();
    this.#item = null;
    enabledMasks.delete(this.node);
    setClip(this.node, null);
    this.graphics?.markForUpdateRenderData();
    drawChanges().masksChanged = true;
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (key === 'alphaThreshold') this.#thresholdWasSet = true;
    if (key === 'type') {
      this.__ownStencil?.destroy();
      this.__ownStencil = null;
      this.#provideStencil();
    }
    this.#refresh();
  }

  /** @internal */
  get __shape(): DrawItem | null {
    return this.#stencilClass ? (this.subComp?.__item ?? null) : this.#item;
  }

  /** @internal In a project, as in Cocos, a sprite stencil without a frame hides nothing. */
  get __hidesNothing(): boolean {
    return (
      this.type === MaskType.SPRITE_STENCIL &&
      !this.inverted &&
      isCocosProject() &&
      !this.spriteFrame
    );
  }

  /** @internal Cocos applies no threshold that was saved, only one that a script assigns. */
  get __cutoff(): number {
    const applies = this.#thresholdWasSet || !isCocosProject();
    return this.type === MaskType.SPRITE_STENCIL && applies ? this.alphaThreshold : 0.5;
  }

  /** @internal */
  get __tint(): Readonly<Color> {
    return Color.WHITE;
  }

  /** @internal */
  get __followsDensity(): boolean {
    return false;
  }

  /** @internal */
  __build(): Geometry2D {
    const out = scratchGeometry.clear();
    const ui = uiTransformOf(this.node);
    if (!ui || this.#stencilClass) return out;
    const round = this.type === MaskType.GRAPHICS_ELLIPSE;
    const corners = round ? Math.round(this.segments) : 4;
    for (let i = 0; i < corners; i++) {
      const angle = (2 * Math.PI * i) / corners;
      const x = round ? (1 + Math.cos(angle)) / 2 : Number(i === 1 || i === 2);
      const y = round ? (1 + Math.sin(angle)) / 2 : Number(i > 1);
      out.vertex((x - ui.anchorX) * ui.width, (y - ui.anchorY) * ui.height);
    }
    out.fan(0);
    return out;
  }

  get #stencilClass(): typeof Graphics | typeof Sprite | null {
    if (this.type === MaskType.GRAPHICS_STENCIL) return Graphics;
    return this.type === MaskType.SPRITE_STENCIL ? Sprite : null;
  }

  #provideStencil(): void {
    const type = this.#stencilClass;
    if (!type) return;
    // In a project, a stencil that was saved beside the mask belongs to it.
    if (!this.subComp) this.__ownStencil = this.addComponent<UIRenderer>(type);
    else if (isCocosProject()) this.__ownStencil = this.subComp;
  }

  #covers(x: number, y: number): boolean {
    if (!this.#stencilClass) return this.__build().contains(x, y);
    if (this.__hidesNothing) return true;
    const stencil = this.subComp;
    // A Graphics stays at the density of its drawing, so that picking never has it rebuilt.
    return !!stencil?.enabled && stencil.__build(stencil.__item?.density || 1).contains(x, y);
  }

  #refresh(): void {
    if (!this.#item) return;
    this.#item.watch.mark(Redraw.Shape);
    this.getComponent(Graphics)?.markForUpdateRenderData();
    setClip(this.node, this.#clip);
    drawChanges().masksChanged = true;
  }
}
