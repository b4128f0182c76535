import { _decorator, Component, toDegree, toRadian } from '@copra/core';
import { check, field, fieldChanged, finite, number, optional, stored } from '@copra/core/internal';
import { BufferGeometry } from 'three';
import type { Object3D } from 'three';
import { Material } from '../../assets/material';
import { Texture2D } from '../../assets/texture-2d';
import type { DrawContext } from '../../sync/draw-context';
import { mounts } from '../../sync/drawables';
import { DrawnPart, fillGeometry } from './drawn-part';
import { ParticleSpace } from './rules';

const SHADER = /* glsl */ `
uniform mat4 u_world;
uniform vec3 u_shape;
varying vec2 v_uv;
varying vec4 v_color;

void main() {
  vec2 corner = mat2(cos(u_shape.z), sin(u_shape.z), -sin(u_shape.z), cos(u_shape.z)) * (position.xy * u_shape.xy);
  gl_Position = projectionMatrix * (viewMatrix * u_world[3] + vec4(corner, 0., 0.));
  v_uv = uv;
  v_color = vec4(1.);
}`;

/** Draws a picture at its node, facing the camera. The node's rotation and scale do not count. */
@_decorator.ccclass('cc.Billboard')
export class Billboard extends Component {
  @field(optional(Texture2D, 'Texture2D')) texture: Texture2D | null = null;
  /** In world units. */
  @field(finite) width = 0;
  @field(finite) height = 0;
  /** A technique of `builtin-particle`: 0 adds, and 1 blends by alpha. */
  @field(number({ min: 0, max: 4, whole: true }), { savedAs: '_techIndex' }) technique = 0;
  /** In radians. */
  @stored(finite) private _rotation = 0;

  /** The width, the height and the rotation. */
  readonly #shape = new Float32Array(3);
  #part: DrawnPart | null = null;
  /** Null after a change that needs another one. */
  #material: Material | null = null;

  /** In degrees, counterclockwise. */
  get rotation(): number {
    return Math.round(toDegree(this._rotation) * 100) / 100;
  }
  set rotation(degrees: number) {
    this._rotation = toRadian(check(finite, degrees, this.rotation, this, 'rotation'));
  }

  override onEnable(): void {
    mounts.add(this);
  }

  override onDisable(): void {
    mounts.delete(this);
  }

  /** @internal */
  [fieldChanged](key: string): void {
    if (key === 'texture' || key === 'technique') this.#material = null;
  }

  /** @internal */
  __place(context: DrawContext): Object3D {
    const shape = this.#shape;
    if (!this.#part) {
      this.#part = new DrawnPart(SHADER, { u_shape: { value: shape } });
      this.#part.setGeometry(fillGeometry(new BufferGeometry()));
    }
    if (!this.#material) {
      this.#material = new Material();
      this.#material.initialize({ effectName: 'builtin-particle', technique: this.technique });
      this.#material.setProperty('mainTexture', this.texture);
    }
    shape[0] = this.width;
    shape[1] = this.height;
    shape[2] = this._rotation;
    this.#part.place(context, this, this.#material, ParticleSpace.Local);
    return this.#part.mesh;
  }

  /** @internal */
  __release(): void {
    this.#part?.release();
  }
}
