/** The text of an .effect file for sprites. `body` changes the colour `o`. */
export function spriteEffect({ properties = '', declarations = '', body = '' }): string {
  return `// A comment
CCEffect %{
  temporaries:
    blended: &blended
      depthStencilState: { depthTest: false, depthWrite: false }
      blendState:
        targets:
        - { blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }
  techniques:
  - passes:
    - vert: sprite-vs:vert
      frag: sprite-fs:frag
      priority: max - 10
      <<: *blended
      properties: { ${properties} }
}%
CCProgram sprite-vs %{
  precision mediump float;
  #include <builtin/uniforms/cc-global>
  // #include <left-out>
  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;
  out vec4 color;
  out vec2 uv0;
  vec4 vert () {
    uv0 = a_texCoord;
    color = a_color;
    return cc_matViewProj * vec4(a_position, 1);
  }
}%
CCProgram sprite-fs %{
  precision highp float;
  #include <cc-global>
  in vec4 color;
  in vec2 uv0;
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  ${declarations}
  vec4 frag () {
    vec4 o = texture(cc_spriteTexture, uv0) * color;
    ${body}
    return o;
  }
}%`;
}

export const FLASH = spriteEffect({
  properties: `flash: { value: [0, 0, 1, 1], editor: { type: color } },
        amount: { value: 0.5, target: params.y }, overlay: { value: white }`,
  declarations: `#include "./mixing"
  uniform Constants { vec4 flash; vec4 params; };
  uniform sampler2D overlay;`,
  body: `o.rgb = mixColors(o.rgb, flash.rgb, params.y) * texture(overlay, uv0).rgb;
    #if SWAP
      o.rgb = o.grb;
    #endif`,
});

export const MIXING = 'vec3 mixColors(vec3 a, vec3 b, float t) { return mix(a, b, t); }';
