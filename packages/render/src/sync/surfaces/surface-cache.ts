import { Color } from '@copra/core';
import type { Material as ThreeMaterial } from 'three';
import { isCocosProject, warnOnce } from '@copra/core/internal';
import type { EffectProgram } from '@copra/core/internal';
import type { MaterialProperty } from '../../assets/material-properties';
import type { Pass } from '../../assets/pass';
import { Texture2D } from '../../assets/texture-2d';
import { renderState } from '../../render-system';
import type { DrawContext } from '../draw-context';
import { createProgram } from '../gl/program';
import { SharedCache } from '../shared';
import { BuiltInSurface } from './built-in-surface';
import { EffectSurface, shadersOf } from './effect-surface';
import { PhysicalSurface } from './physical-surface';
import { PlanarShadowSurface } from './planar-shadow-surface';
import type { Surface, SurfaceUse } from './surface';

/** Defines that change nothing in Copra's shaders, and so must not part two materials. */
const IDLE_DEFINES = /^USE_(INSTANCING|BATCHING|SKINNING)$/;
const MAP_DEFINES = /_(MAP|TEXTURE)$/;

const ids = /* @__PURE__ */ new WeakMap<object, number>();
let nextId = 0;

function idOf(object: object): number {
  let id = ids.get(object);
  if (id === undefined) ids.set(object, (id = nextId++));
  return id;
}

function keyOfValue(value: MaterialProperty): string {
  if (value instanceof Texture2D) return `#${idOf(value)}`;
  if (value instanceof Color) return value.toHEX();
  return JSON.stringify(value);
}

function isPhysical({ _info: { shading } }: Pass): boolean {
  return !isCocosProject() && (shading === 'standard' || shading === 'unlit');
}

/** Equal for passes that differ in nothing but a tint. A `|` ends the part that chooses the shader. */
function lookKeyOf(pass: Pass): string {
  if (pass._lookKey) return pass._lookKey;
  const { _values: values, defines } = pass;
  const defaults = Object.getPrototypeOf(values) as typeof values;
  let key = `${idOf(pass._info)} ${JSON.stringify(pass._overrides)}`;
  for (const name of Object.keys(defines).sort()) {
    const isIdle = IDLE_DEFINES.test(name) || (isPhysical(pass) && MAP_DEFINES.test(name));
    if (!isIdle && (defines[name] || pass._info.program)) key += ` ${name}=${defines[name]}`;
  }
  if (!isCocosProject() && !isPhysical(pass)) {
    // Outside a project, a map counts without its define.
    key += Object.keys(values)
      .filter((name) => values[name] instanceof Texture2D)
      .sort()
      .join();
  }
  key += `|${pass._alpha}`;
  for (const name of Object.keys(values).sort()) {
    const text = pass._isTint(name) ? '' : keyOfValue(values[name]);
    if (text && text !== keyOfValue(defaults[name])) key += ` ${name} ${text}`;
  }
  return (pass._lookKey = key);
}

export class SurfaceCache extends SharedCache<Surface> {
  private readonly retired = new Map<string, ThreeMaterial[]>();
  /** Whether a project's shaders compile, by their source. */
  private readonly tried = new Map<string, boolean>();

  constructor(private readonly context: DrawContext) {
    super();
  }

  find(use: SurfaceUse): Surface {
    const { material, pass, instanced } = use;
    const { shading, program } = pass._info;
    const hasColors = use.hasColors && (!isPhysical(pass) || !!pass.defines.USE_VERTEX_COLOR);
    const hasTangents = use.hasTangents && !!pass._values.normalMap;
    const lookKey = lookKeyOf(pass);
    const flags = `${+instanced}${+use.skinned}${+hasColors}${+hasTangents}${+this.context.scene.reflectsSky}`;
    const kind = flags + lookKey.slice(0, lookKey.indexOf('|'));
    const key = instanced && !material._animated ? flags + lookKey : `${kind}@${idOf(pass)}`;
    const known = this.get(key);
    if (known) return known;
    let surface: Surface;
    if (!shading && program && this.compiles(use, program))
      surface = new EffectSurface(this.context, use, program);
    else surface = new (isPhysical(pass) ? PhysicalSurface : BuiltInSurface)(this.context, use);
    return this.keep(key, kind, surface);
  }

  findPlanarShadow(use: SurfaceUse): Surface {
    const key = `shadow ${use.instanced} ${use.skinned}`;
    return this.get(key) ?? this.keep(key, key, new PlanarShadowSurface(this.context, use));
  }

  dispose(): void {
    this.sweep();
    for (const kind of this.retired.keys()) this.retire(kind, []);
  }

  /** Makes a surface's shader outlive the surface, until another of its kind is disposed. */
  keepShader(surface: Surface, kind: string): void {
    surface.retire = (materials) => this.retire(kind, materials);
  }

  /** three would only log the error, and then draw nothing. */
  private compiles(use: SurfaceUse, program: EffectProgram): boolean {
    const gl = renderState().renderer?.getContext() as WebGL2RenderingContext | undefined;
    const { vertexShader, fragmentShader } = shadersOf(use, program);
    const key = vertexShader + fragmentShader;
    if (!gl || this.tried.has(key)) return this.tried.get(key) ?? true;
    try {
      gl.deleteProgram(createProgram(gl, vertexShader, fragmentShader));
      this.tried.set(key, true);
      return true;
    } catch (error) {
      const { _source: file, name } = use.material.effectAsset;
      const cause = (error as Error).message;
      warnOnce(
        `${file || name}: the effect does not compile, so only its mainTexture is drawn.\n${cause}`,
      );
      this.tried.set(key, false);
      return false;
    }
  }

  private keep(key: string, kind: string, surface: Surface): Surface {
    this.keepShader(surface, kind);
    return this.add(key, surface);
  }

  /**
   * three deletes a shader with its last material. Keeping one material of each kind saves a game
   * from compiling it again for every bullet.
   */
  private retire(kind: string, materials: ThreeMaterial[]): void {
    this.retired.get(kind)?.forEach((material) => material.dispose());
    this.retired.set(kind, materials);
  }
}
