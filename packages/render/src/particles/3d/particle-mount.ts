import { Mat3, Quat, Vec3 } from '@copra/core';
import type { Mesh, Node } from '@copra/core';
import { perGame } from '@copra/core/internal';
import { Group, InstancedBufferGeometry, InstancedInterleavedBuffer } from 'three';
import type { Object3D } from 'three';
import { ImageAsset } from '../../assets/image-asset';
import { Material } from '../../assets/material';
import { Texture2D } from '../../assets/texture-2d';
import type { DrawContext } from '../../sync/draw-context';
import type { Mount } from '../../sync/drawables';
import { DrawnPart, fillGeometry } from './drawn-part';
import { AlignmentSpace, ParticleRenderMode } from './particle-renderer';
import type { ParticleSystem } from './particle-system';
import * as P from './particles';
import { ParticleSpace } from './rules';
import { PARTICLE_SHADER, TRAIL_SHADER } from './shaders';
import type { Simulation } from './simulation';
import { countPoints, TrailGeometry } from './trail-geometry';
import { VertexBuffer } from './vertex-buffer';

const LAYOUT = {
  a_centre: [3, P.POSITION],
  a_size: [3, P.SIZE],
  a_rotation: [3, P.ROTATION],
  a_tint: [4, P.COLOR],
  a_motion: [3, P.MOTION],
  a_frame: [1, P.FRAME],
} as const;
const DOT_SIZE = 32;

const axes = /* @__PURE__ */ new Mat3();
const turn = /* @__PURE__ */ new Quat();
const vector = /* @__PURE__ */ new Vec3();

function softDot(): Texture2D {
  const _data = new Uint8Array(4 * DOT_SIZE ** 2).fill(255);
  const fromCentre = (pixel: number): number => (2 * pixel + 1) / DOT_SIZE - 1;
  for (let i = 0; i < DOT_SIZE ** 2; i++) {
    const distance = Math.hypot(fromCentre(i % DOT_SIZE), fromCentre(Math.floor(i / DOT_SIZE)));
    _data[4 * i + 3] = 255 * Math.max(0, 1 - distance) ** 2;
  }
  const texture = new Texture2D();
  texture.image = new ImageAsset({
    _data,
    width: DOT_SIZE,
    height: DOT_SIZE,
    _compressed: false,
    format: Texture2D.PixelFormat.RGBA8888,
  });
  return texture;
}

/** For systems without a material, by their picture. */
const defaults = /* @__PURE__ */ perGame(() => ({
  dot: softDot(),
  materials: new WeakMap<Texture2D, Material>(),
}));

function defaultMaterial(picture: Texture2D | null): Material {
  const { dot, materials } = defaults();
  let material = materials.get(picture ?? dot);
  if (!material) {
    materials.set(picture ?? dot, (material = new Material()));
    material.initialize({ effectName: 'builtin-particle' });
    material.setProperty('mainTexture', picture ?? dot);
  }
  return material;
}

/** Draws a system's particles in one call, and its trails in another. */
export class ParticleMount implements Mount {
  readonly node: Node;
  private view: { group: Group; particles: DrawnPart; trails: DrawnPart } | null = null;
  private readonly uniforms = {
    u_alignment: { value: new Float32Array(9) },
    u_scale: { value: new Float32Array(3) },
    u_tiles: { value: new Float32Array(2) },
    u_stretch: { value: new Float32Array(2) },
    u_mode: { value: 0 },
  };
  private instances: VertexBuffer | null = null;
  private shape: Mesh | null = null;
  private trailGeometry: TrailGeometry | null = null;
  private revision = -1;

  constructor(
    private readonly system: ParticleSystem,
    private readonly simulation: Simulation,
  ) {
    this.node = system.node;
  }

  __place(context: DrawContext): Object3D {
    if (!this.view) {
      const [particles, trails] = [
        new DrawnPart(PARTICLE_SHADER, this.uniforms),
        new DrawnPart(TRAIL_SHADER),
      ];
      this.view = { group: new Group().add(trails.mesh, particles.mesh), particles, trails };
    }
    const isNew = this.revision !== this.simulation.revision;
    this.revision = this.simulation.revision;
    this.placeParticles(context, this.view.particles, isNew);
    this.placeTrails(context, this.view.trails, isNew);
    return this.view.group;
  }

  __release(): void {
    this.view?.particles.release();
    this.view?.trails.release();
    this.instances = this.trailGeometry = null;
    this.revision = -1;
  }

  private placeParticles(context: DrawContext, part: DrawnPart, isNew: boolean): void {
    const { system } = this;
    const { renderer } = system;
    const { data, count } = this.simulation.particles;
    part.mesh.visible = count > 0;
    if (count === 0) return;
    const shape = renderer.renderMode === ParticleRenderMode.Mesh ? renderer.mesh : null;
    if (this.instances?.buffer.array !== data || shape !== this.shape) {
      const geometry = fillGeometry(new InstancedBufferGeometry(), shape?.subMeshes[0]);
      this.instances = new VertexBuffer(
        new InstancedInterleavedBuffer(data, P.STRIDE),
        geometry,
        LAYOUT,
      );
      this.shape = shape;
      part.setGeometry(geometry);
    } else if (isNew) {
      this.instances.upload(count);
    }
    (part.mesh.geometry as InstancedBufferGeometry).instanceCount = count;
    this.setUniforms();
    part.place(
      context,
      system,
      system.getRenderMaterial(0) ?? defaultMaterial(renderer.mainTexture),
      system.simulationSpace,
    );
  }

  private setUniforms(): void {
    const { uniforms, node, system } = this;
    const { renderer, _textureAnimationModule: sheet } = system;
    uniforms.u_mode.value = renderer.renderMode;
    uniforms.u_stretch.value[0] = renderer.velocityScale;
    uniforms.u_stretch.value[1] = renderer.lengthScale;
    uniforms.u_tiles.value[0] = (sheet?._enable && sheet._numTilesX) || 1;
    uniforms.u_tiles.value[1] = (sheet?._enable && sheet._numTilesY) || 1;
    if (system.scaleSpace === ParticleSpace.World) node.getWorldScale(vector);
    else node.getScale(vector);
    Vec3.toArray(uniforms.u_scale.value, vector);
    if (renderer.alignSpace === AlignmentSpace.World) node.getWorldRotation(turn);
    else if (renderer.alignSpace === AlignmentSpace.Local) node.getRotation(turn);
    else Quat.identity(turn);
    Mat3.toArray(uniforms.u_alignment.value, Mat3.fromQuat(axes, turn));
  }

  private placeTrails(context: DrawContext, part: DrawnPart, isNew: boolean): void {
    const { system } = this;
    const module = system._trailModule;
    const { all } = this.simulation.trails;
    const points = module?._enable ? countPoints(all) : 0;
    part.mesh.visible = points > 0;
    if (!module || points === 0) return;
    if (!this.trailGeometry || this.trailGeometry.capacity < points) {
      this.trailGeometry = new TrailGeometry(2 * points);
      part.setGeometry(this.trailGeometry.three);
      isNew = true;
    }
    if (isNew) this.trailGeometry.write(all, module);
    part.place(context, system, system.getRenderMaterial(1) ?? defaultMaterial(null), module.space);
  }
}
