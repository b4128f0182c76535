import { director, game, Vec3 } from '@copra/core';
import type { SceneGlobals } from '@copra/core';
import { viewMetrics } from '@copra/core/internal';
import { DataTexture, Matrix4, Vector3, Vector4 } from 'three';
import type { Camera, Texture } from 'three';
import { DEFAULT_EXPOSURE } from '../components/lights';

const PLAIN_COLORS: Record<string, number[] | undefined> = {
  white: [255, 255, 255, 255],
  grey: [119, 119, 119, 255],
  black: [0, 0, 0, 255],
  normal: [128, 128, 255, 255],
  empty: [0, 0, 0, 0],
};

const vec4 = () => ({ value: new Vector4() });
const mat4 = () => ({ value: new Matrix4() });
const normal = /* @__PURE__ */ new Vec3();

/** The uniforms that all of Copra's own shaders share, and those that a project's effects expect. */
export class SceneUniforms {
  readonly uniforms = {
    /** The camera's exposure over the default one, the sky's strength, and 1 for tone mapping. */
    exposure: { value: new Vector3() },
    ambientSky: { value: new Vector3() },
    ambientGround: { value: new Vector3() },
    /** In w, the fog's type, or -1. */
    fogColor: vec4(),
    /** Start, end, density, and 1 to work it out for each pixel. */
    fogBase: vec4(),
    /** Top, range and attenuation. */
    fogLayer: vec4(),
    shadowPlane: vec4(),
    shadowColor: vec4(),
    skyMap: { value: null as Texture | null },
    /** The sine and cosine of the sky's turn, its last mip level, and 1 if it gives the ambient light. */
    skyInfo: vec4(),
    cc_matViewProj: mat4(),
    cc_matViewInv: mat4(),
    cc_cameraPos: vec4(),
    cc_time: vec4(),
    cc_screenSize: vec4(),
    cc_mainLitDir: vec4(),
    cc_mainLitColor: vec4(),
  };
  /** Whether surfaces reflect `skyMap`. Surfaces are made again when it changes. */
  reflectsSky = false;

  private readonly plain = new Map<string, DataTexture>();

  /** A texture of one colour, by the name that an effect gives as a default. */
  plainTexture(name: string): Texture {
    let texture = this.plain.get(name);
    if (!texture) {
      const pixel = PLAIN_COLORS[name.replace('-texture', '')] ?? PLAIN_COLORS.white!;
      this.plain.set(name, (texture = new DataTexture(new Uint8Array(pixel), 1, 1)));
      texture.needsUpdate = true;
    }
    return texture;
  }

  readScene({ fog, shadows, skybox }: SceneGlobals): void {
    const { fogColor, fogBase, fogLayer, shadowPlane, shadowColor, skyInfo } = this.uniforms;
    const { x, y, z } = fog.fogColor;
    fogColor.value.set(x * x, y * y, z * z, fog.enabled ? fog.type : -1);
    fogBase.value.set(fog.fogStart, fog.fogEnd, fog.fogDensity, +fog.accurate);
    fogLayer.value.set(fog.fogTop, fog.fogRange, fog.fogAtten, 0);
    Vec3.normalize(normal, shadows.planeDirection);
    shadowPlane.value.set(normal.x, normal.y, normal.z, shadows.planeHeight);
    shadowColor.value.copy(shadows.shadowColor);
    const turn = (skybox.rotationAngle * Math.PI) / 180;
    skyInfo.value.x = Math.sin(turn);
    skyInfo.value.y = Math.cos(turn);
    skyInfo.value.w = +skybox.applyDiffuseMap;
    const { pixelWidth: width, pixelHeight: height } = viewMetrics;
    this.uniforms.cc_screenSize.value.set(width, height, 1 / width, 1 / height);
    this.uniforms.cc_time.value.set(
      game.totalTime / 1000,
      game.deltaTime,
      director.getTotalFrames(),
      0,
    );
  }

  readView(
    { ambient, skybox, postSettings }: SceneGlobals,
    camera: Camera,
    exposure: number,
  ): void {
    const { uniforms } = this;
    const { useHDR } = skybox;
    const strength = ambient.skyIllum * (useHDR ? exposure : 1);
    const mapsTones = useHDR && postSettings.toneMappingType === 0;
    uniforms.exposure.value.set(useHDR ? exposure / DEFAULT_EXPOSURE : 1, strength, +mapsTones);
    uniforms.ambientSky.value.copy(ambient.skyColor).multiplyScalar(strength);
    uniforms.ambientGround.value.copy(ambient.groundAlbedo).multiplyScalar(strength);
    uniforms.cc_matViewInv.value = camera.matrixWorld;
    uniforms.cc_matViewProj.value.multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    const { x, y, z } = camera.position;
    uniforms.cc_cameraPos.value.set(x, y, z, 1);
  }

  dispose(): void {
    for (const texture of this.plain.values()) texture.dispose();
  }
}
