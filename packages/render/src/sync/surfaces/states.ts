// The tables turn `gfx`'s numbers into three's.
import * as THREE from 'three';
import type { Pass } from '../../assets/pass';
import { cullModeOf } from '../../components/mesh-renderer';

const SIDES = [THREE.DoubleSide, THREE.BackSide, THREE.FrontSide];

const FACTORS = [
  THREE.ZeroFactor,
  THREE.OneFactor,
  THREE.SrcAlphaFactor,
  THREE.DstAlphaFactor,
  THREE.OneMinusSrcAlphaFactor,
  THREE.OneMinusDstAlphaFactor,
  THREE.SrcColorFactor,
  THREE.DstColorFactor,
  THREE.OneMinusSrcColorFactor,
  THREE.OneMinusDstColorFactor,
  THREE.SrcAlphaSaturateFactor,
  THREE.ConstantColorFactor,
  THREE.OneMinusConstantColorFactor,
  THREE.ConstantAlphaFactor,
  THREE.OneMinusConstantAlphaFactor,
];

const EQUATIONS = [
  THREE.AddEquation,
  THREE.SubtractEquation,
  THREE.ReverseSubtractEquation,
  THREE.MinEquation,
  THREE.MaxEquation,
];

const DEPTH_TESTS = [
  THREE.NeverDepth,
  THREE.LessDepth,
  THREE.EqualDepth,
  THREE.LessEqualDepth,
  THREE.GreaterDepth,
  THREE.NotEqualDepth,
  THREE.GreaterEqualDepth,
  THREE.AlwaysDepth,
];

const STENCIL_OPERATIONS = [
  THREE.ZeroStencilOp,
  THREE.KeepStencilOp,
  THREE.ReplaceStencilOp,
  THREE.IncrementStencilOp,
  THREE.DecrementStencilOp,
  THREE.InvertStencilOp,
  THREE.IncrementWrapStencilOp,
  THREE.DecrementWrapStencilOp,
];

/** The states that every kind of surface follows. */
export function basicStates(pass: Pass): THREE.MaterialParameters {
  const { blend, depthTest, depthWrite } = pass._state;
  const side = SIDES[cullModeOf(pass)];
  return { transparent: blend, side, shadowSide: THREE.DoubleSide, depthTest, depthWrite };
}

export function allStates(pass: Pass): THREE.MaterialParameters {
  const state = pass._state;
  return {
    ...basicStates(pass),
    forceSinglePass: true,
    blending: state.blend ? THREE.CustomBlending : THREE.NoBlending,
    blendEquation: EQUATIONS[state.blendEq],
    blendSrc: FACTORS[state.blendSrc],
    blendDst: FACTORS[state.blendDst] as THREE.BlendingDstFactor,
    blendSrcAlpha: FACTORS[state.blendSrcAlpha],
    blendDstAlpha: FACTORS[state.blendDstAlpha] as THREE.BlendingDstFactor,
    colorWrite: state.blendColorMask !== 0,
    depthFunc: DEPTH_TESTS[state.depthFunc],
    stencilWrite: state.stencilTestFront,
    stencilFunc: (THREE.NeverStencilFunc + state.stencilFuncFront) as THREE.StencilFunc,
    stencilRef: state.stencilRefFront,
    stencilFuncMask: state.stencilReadMaskFront,
    stencilWriteMask: state.stencilWriteMaskFront,
    stencilFail: STENCIL_OPERATIONS[state.stencilFailOpFront],
    stencilZFail: STENCIL_OPERATIONS[state.stencilZFailOpFront],
    stencilZPass: STENCIL_OPERATIONS[state.stencilPassOpFront],
  };
}
