import type { EffectProgram } from '@copra/core/internal';
import { GLSL3, RawShaderMaterial } from 'three';
import type { Pass } from '../../assets/pass';
import { defineLines, lengthOfType } from '../../effects/effect-inputs';
import type { DrawContext } from '../draw-context';
import { PLACEMENT } from '../shaders/common';
import { ShaderSurface } from './shader-surface';
import { allStates } from './states';
import type { SurfaceUse } from './surface';

const WORLD_MATRICES = /\bcc_matWorld(IT)?\b/g;

const HEADER = `precision highp float;
#define cc_matView viewMatrix
#define cc_matProj projectionMatrix
#define cc_matWorld worldMatrix()
#define cc_matWorldIT transpose(inverse(worldMatrix()))
uniform mat4 modelMatrix;
`;

/** Renames the declarations of the world matrices, which the header turns into calls. */
function withoutWorldUniforms(source: string): string {
  return source.replace(/\buniform\b[^;]*;/g, (line) => line.replace(WORLD_MATRICES, '$&_unused'));
}

/** Instances have their world matrix in the vertex shader only. */
export function canBeInstanced({ _info: { program } }: Pass): boolean {
  return !program || withoutWorldUniforms(program.fragment).search(WORLD_MATRICES) < 0;
}

interface EffectShaders {
  vertexShader: string;
  fragmentShader: string;
}

export function shadersOf(use: SurfaceUse, program: EffectProgram): EffectShaders {
  const { pass } = use;
  // The effect's own way of instancing needs attributes that Copra does not have.
  const defines = defineLines(pass._info, { ...pass.defines, USE_INSTANCING: false });
  const instancing = use.instanced ? '#define USE_INSTANCING\nin mat4 instanceMatrix;' : '';
  const placement = `${use.skinned ? '#define SKINNED' : ''}\n${instancing}${PLACEMENT}#undef USE_INSTANCING\n`;
  const build = (start: string, source: string): string =>
    HEADER + start + defines + withoutWorldUniforms(source);
  // An effect that declares the joints' attributes itself would declare them twice.
  const vertex = use.skinned
    ? program.vertex.replace(/\ba_(joints|weights)\b/g, '$&_unused')
    : program.vertex;
  return {
    vertexShader: build(placement, vertex),
    fragmentShader: build('#define worldMatrix() modelMatrix\n', program.fragment),
  };
}

/** A pass of a project's own effect, drawn from its translated source. */
export class EffectSurface extends ShaderSurface {
  readonly three: RawShaderMaterial;

  constructor(context: DrawContext, use: SurfaceUse, program: EffectProgram) {
    super(context, use);
    const { pass } = use;
    const properties = Object.entries(pass._info.properties);
    for (const [uniform, type] of Object.entries(program.uniforms)) {
      // A uniform is a property under its own name, and may have another one that targets it.
      const [name, property] = properties.filter(([, each]) => each.uniform === uniform).at(-1) ?? [
        uniform,
      ];
      if (type === 'sampler2D') this.declareTexture(name, uniform, String(property?.value));
      else if (lengthOfType(type) > 0) {
        this.declareNumbers(
          uniform,
          pass._info.properties[uniform]?.value.length ?? lengthOfType(type),
        );
      }
    }
    this.three = new RawShaderMaterial({
      ...allStates(pass),
      glslVersion: GLSL3,
      ...shadersOf(use, program),
      uniforms: this.uniforms,
    });
    Object.assign(this.three.defaultAttributeValues, { a_color: [1, 1, 1, 1] });
    this.read(use);
  }
}
