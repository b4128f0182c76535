import type { Vec3, Vec4 } from '@copra/core';
import { ShaderMaterial, UniformsLib, UniformsUtils } from 'three';
import type { IUniform } from 'three';
import { isCocosProject } from '@copra/core/internal';
import type { Shading } from '../../assets/built-in-effects';
import type { Pass } from '../../assets/pass';
import type { DrawContext } from '../draw-context';
import { FRAGMENTS, MESH_VERTEX } from '../shaders/built-in';
import { ShaderSurface } from './shader-surface';
import { allStates } from './states';
import { testedChannel } from './surface';
import type { SurfaceUse } from './surface';

/** In a Cocos project, a map counts only if one of its defines is on. */
const MAP_DEFINES: Record<string, string[] | undefined> = {
  mainTexture: ['USE_ALBEDO_MAP', 'USE_TEXTURE', 'USE_BASE_COLOR_MAP'],
  baseColorMap: ['USE_BASE_COLOR_MAP'],
  normalMap: ['USE_NORMAL_MAP'],
  pbrMap: ['USE_PBR_MAP', 'USE_METALLIC_ROUGHNESS_MAP'],
  occlusionMap: ['USE_OCCLUSION_MAP'],
  emissiveMap: ['USE_EMISSIVE_MAP'],
  roughnessMap: ['USE_ROUGHNESS_MAP'],
  metallicMap: ['USE_METALLIC_MAP'],
  shadeMap1: ['USE_1ST_SHADE_MAP'],
  shadeMap2: ['USE_2ND_SHADE_MAP'],
  specularMap: ['USE_SPECULAR_MAP'],
};

const PASSED_DEFINES = [
  'FLIP_UV',
  'IS_GRAY',
  'BASE_COLOR_MAP_AS_SHADE_MAP_1',
  'BASE_COLOR_MAP_AS_SHADE_MAP_2',
];

/** Each is `v_uv`, or `v_uv1` for maps that use the second set of uvs. */
const UV_DEFINES = ['ALBEDO_UV', 'EMISSIVE_UV', 'NORMAL_UV', 'PBR_UV', 'OCCLUSION_UV'];

/** A vertex shader that takes the place of the one for meshes. It writes `v_uv` and `v_color`. */
export interface OwnVertices {
  readonly shader: string;
  readonly defines?: Record<string, string | number | boolean>;
  readonly uniforms?: Record<string, IUniform>;
}

function usesMap({ defines, _values }: Pass, name: string): boolean {
  const isOn = MAP_DEFINES[name]?.some((define) => defines[define]);
  return isOn || (!isCocosProject() && !!_values[name]);
}

/** A pass of a built-in effect, shaded as Cocos does. */
export class BuiltInSurface extends ShaderSurface {
  readonly three: ShaderMaterial;

  constructor(context: DrawContext, use: SurfaceUse, vertices?: OwnVertices) {
    super(context, use);
    const { pass } = use;
    const given = pass._info.shading;
    // Vertices of another kind bring no normals, so they show only the material's picture.
    const shading: Shading = !given || (vertices && given !== 'particle') ? 'sprite' : given;
    const isPlain = shading === 'particle' || shading === 'sprite';
    this.isLit = shading === 'standard' || shading === 'toon';
    const defines: Record<string, unknown> = {
      [`SHADING_${shading}`]: true,
      TECHNIQUE: shading === 'particle' ? use.material.technique : 0,
      SKINNED: use.skinned,
      VERTEX_COLORS: use.hasColors && (isPlain || !!pass.defines.USE_VERTEX_COLOR),
      TANGENTS: use.hasTangents && usesMap(pass, 'normalMap'),
      TWO_SIDED: !!pass.defines.USE_TWOSIDE,
      PBR_OCCLUDES: !!pass.defines.USE_PBR_MAP,
      ALPHA_CHANNEL: testedChannel(pass) ?? false,
      REFLECTS_SKY: shading === 'standard' && context.scene.reflectsSky,
    };
    for (const name of PASSED_DEFINES) defines[name] = !!pass.defines[name];
    for (const name of UV_DEFINES) {
      const isSecond = !!pass.defines.HAS_SECOND_UV && pass.defines[name] === 'v_uv1';
      defines[name] = isSecond ? 'v_uv1' : 'v_uv';
      defines.SECOND_UV ||= isSecond;
    }
    for (const [name, { value }] of Object.entries(pass._info.properties)) {
      if (typeof value !== 'string') this.declareNumbers(name, value.length);
      else if (isPlain ? name === 'mainTexture' : usesMap(pass, name)) {
        defines[`HAS_${name}`] = true;
        this.declareTexture(name, name, value);
      }
    }
    if (isPlain && this.slots.length === 0)
      this.declareTexture('mainTexture', 'mainTexture', 'white');
    const lights = this.isLit ? UniformsUtils.clone(UniformsLib.lights) : {};
    this.three = new ShaderMaterial({
      ...allStates(pass),
      vertexShader: vertices?.shader ?? MESH_VERTEX,
      fragmentShader: FRAGMENTS[shading],
      defines: { ...defines, ...vertices?.defines },
      uniforms: Object.assign(this.uniforms, lights, vertices?.uniforms),
      lights: this.isLit,
      toneMapped: false,
    });
    this.read(use);
  }

  override writeTint(pass: Pass, out: Float32Array, at: number): void {
    if (!pass._isTint('mainColor')) return;
    const { x, y, z } = pass._values.mainColor as Vec4;
    const scale = pass._values.albedoScale as Vec3;
    out[at] = x * x * scale.x;
    out[at + 1] = y * y * scale.y;
    out[at + 2] = z * z * scale.z;
  }
}
