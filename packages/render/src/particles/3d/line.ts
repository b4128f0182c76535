import { _decorator, Vec2, Vec3, Vec4 } from '@copra/core';
import { field, fieldChanged, flag, listOf, optional, vec2, vec3 } from '@copra/core/internal';
import { Group } from 'three';
import type { Object3D } from 'three';
import { Material } from '../../assets/material';
import { Texture2D } from '../../assets/texture-2d';
import { ModelRenderer } from '../../components/model-renderer';
import { materialsChanged } from '../../components/renderer';
import type { DrawContext } from '../../sync/draw-context';
import { mounts } from '../../sync/drawables';
import { CurveRange, curveRange } from './curve-range';
import { DrawnPart } from './drawn-part';
import { GradientRange, gradientRange } from './gradient';
import { TrailTextureMode } from './modules/trail';
import { ParticleSpace } from './rules';
import { TRAIL_SHADER } from './shaders';
import { TrailGeometry } from './trail-geometry';
import { POINT } from './trails';

const tiling = /* @__PURE__ */ new Vec4();

/** A line on the GPU, drawn as one trail whose head is the line's first point. */
class LineView {
  readonly part = new DrawnPart(TRAIL_SHADER);
  readonly group = new Group().add(this.part.mesh);
  private readonly bands = [
    { points: new Float64Array(0), count: 0, width: 1, color: Float64Array.of(1, 1, 1, 1) },
  ];
  private readonly style = {
    widthRatio: new CurveRange(),
    colorOverTrail: new GradientRange(),
    textureMode: TrailTextureMode.Stretch,
  };
  private geometry: TrailGeometry | null = null;

  write({ positions, width, color }: Line): void {
    const band = this.bands[0];
    const count = (band.count = positions.length);
    this.part.mesh.visible = count > 1;
    if (count < 2) return;
    if (!this.geometry || this.geometry.capacity < count + 2) {
      this.geometry = new TrailGeometry(2 * count);
      this.part.setGeometry(this.geometry.three);
      band.points = new Float64Array(2 * count * POINT);
    }
    for (let i = 0; i < count; i++)
      Vec3.toArray(band.points, positions[i], (count - 1 - i) * POINT);
    this.style.widthRatio = width;
    this.style.colorOverTrail = color;
    this.geometry.write(this.bands, this.style);
  }
}

/** Draws a band through points, facing the camera. After changing a list or a range in place, assign `positions`. */
@_decorator.ccclass('cc.Line')
export class Line extends ModelRenderer {
  @field(listOf(vec3)) positions: Vec3[] = [];
  /** True takes `positions` as points of the world, and false as points of the node. */
  @field(flag) worldSpace = false;
  /** In world units, from the first point at time 0 to the last point at time 1. */
  @field(curveRange) width = new CurveRange();
  /** Along the line, as `width` is. */
  @field(gradientRange) color = new GradientRange();
  @field(optional(Texture2D, 'Texture2D')) texture: Texture2D | null = null;
  /** How often the texture repeats, along the line and across it. */
  @field(vec2) tile = new Vec2(1, 1);
  @field(vec2) offset = new Vec2();

  #view: LineView | null = null;
  #defaultMaterial: Material | null = null;
  #isShapeStale = true;
  #isMaterialStale = true;

  /** The first shared material. Without one, the line adds its colour to what is behind it. */
  get lineMaterial(): Material | null {
    return this.sharedMaterial;
  }
  set lineMaterial(material: Material | null) {
    this.sharedMaterial = material;
  }

  override onEnable(): void {
    this.#isShapeStale = true;
    mounts.add(this);
  }

  override onDisable(): void {
    mounts.delete(this);
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (key === 'texture' || key === 'tile' || key === 'offset') this.#isMaterialStale = true;
    else this.#isShapeStale = true;
  }

  /** @internal */
  override [materialsChanged](): void {
    this.#isMaterialStale = true;
  }

  /** @internal */
  __place(context: DrawContext): Object3D {
    const view = (this.#view ??= new LineView());
    if (this.#isShapeStale) view.write(this);
    this.#isShapeStale = false;
    const space = this.worldSpace ? ParticleSpace.World : ParticleSpace.Local;
    view.part.place(context, this, this.#currentMaterial(), space);
    return view.group;
  }

  /** @internal */
  __release(): void {
    this.#view?.part.release();
  }

  #currentMaterial(): Material {
    let material = this.sharedMaterial ? this.getMaterialInstance(0) : this.#defaultMaterial;
    if (!material) {
      material = this.#defaultMaterial = new Material();
      material.initialize({ effectName: 'builtin-particle-trail' });
    }
    if (!this.#isMaterialStale) return material;
    this.#isMaterialStale = false;
    const { texture, tile, offset } = this;
    if (texture || material === this.#defaultMaterial) material.setProperty('mainTexture', texture);
    if (material.getProperty('mainTiling_Offset'))
      material.setProperty('mainTiling_Offset', tiling.set(tile.x, tile.y, offset.x, offset.y));
    return material;
  }
}
