// A project's `.effect` file, as the importer writes it and the renderers read it.

/** What a material may override, in the shape that Cocos saves. Enums are `gfx`'s numbers. */
export interface PassStates {
  priority?: number;
  rasterizerState?: { cullMode?: number };
  depthStencilState?: { depthTest?: boolean; depthWrite?: boolean; depthFunc?: number };
  blendState?: { targets?: BlendTarget[] };
}

export interface BlendTarget {
  blend?: boolean;
  blendSrc?: number;
  blendDst?: number;
  blendEq?: number;
  blendSrcAlpha?: number;
  blendDstAlpha?: number;
}

export interface EffectProperty {
  /** The uniform that it is written to. Several properties may share one. */
  uniform: string;
  /** The first of the uniform's components that it sets: 1 for the target `pbrParams.y`. */
  offset: number;
  /** The default, with a number for each component. A texture's is a name, such as `white`. */
  value: number[] | string;
  /** Whether red, green and blue are squared on their way to the shader. */
  linear: boolean;
}

/**
 * GLSL ES 3 with a `main`, and without the `#version` line and the defines. Attributes and the
 * engine's uniforms have Cocos's names, and there are no uniform blocks.
 */
export interface EffectProgram {
  vertex: string;
  fragment: string;
  /** The GLSL type of each of the effect's own uniforms, such as `vec4` or `sampler2D`. */
  uniforms: Record<string, string>;
}

export interface EffectPass {
  states: PassStates;
  properties: Record<string, EffectProperty>;
  /** The defaults of the names that the programs test with `#if`. */
  defines: Record<string, number | string>;
  /** Null if the pass could not be translated. The importer has then reported the reason. */
  program: EffectProgram | null;
  reason?: string;
  /** The define without which the pass is not drawn. */
  switch?: string;
  /** The pass whose properties it shares. */
  propertyIndex?: number;
}

export interface EffectTechnique {
  name: string;
  passes: EffectPass[];
}

export interface EffectData {
  techniques: EffectTechnique[];
  /** The built-in effect that draws in its place where there is no program. */
  nearest: 'sprite' | 'unlit' | 'standard' | 'toon' | 'particle';
}
