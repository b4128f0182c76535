// Saved files for the tests of 3D drawing in a project.
import { color } from '../../../tools/fixtures';

export const STANDARD = 'c8f66d17-351a-48da-a12c-0212d28575c4';
export const UNLIT = 'a3cd009f-0ab0-420d-9278-b9fdab939bbc';
export const TOON = '9b20a514-6cc3-49de-b216-b6b863046249';
export const HDR_SKY = 'd032ac98-05e1-4090-88bb-eb640dcb5fc1@b47c0';

export const builtInMesh = (id: string) => `1263d74c-8167-4928-91a6-4e2672411f47@${id}`;

export const material = (effect: string, props = {}, more = {}) => ({
  __type__: 'cc.Material',
  _effectAsset: { __uuid__: effect },
  _techIdx: 0,
  _defines: [{}],
  _states: [{}],
  _props: [props],
  ...more,
});

export const grey = (value: number, alpha = 255) => color(value, value, value, alpha);

/** A Radiance file of one linear grey above the horizon, and another below. */
export function hdrFile(above: number, below: number): Buffer {
  const pixel = (value: number) => {
    const exponent = Math.floor(Math.log2(value)) + 1;
    const byte = Math.round((value / 2 ** exponent) * 255);
    return [byte, byte, byte, exponent + 128];
  };
  const rows = [above, above, below, below].flatMap((value) => Array(7).fill(pixel(value)).flat());
  const header = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 7\n';
  return Buffer.concat([Buffer.from(header), Buffer.from(rows)]);
}

export const effect = (properties: string, fragment: string) => `
CCEffect %{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
      properties:
${properties.replace(/^/gm, '        ')}
}%
CCProgram vs %{
  precision highp float;
  #include <legacy/input>
  #include <builtin/uniforms/cc-global>
  #include <legacy/local-batch>
  out vec2 v_uv;
  vec4 vert () {
    vec4 position;
    CCVertInput(position);
    mat4 world;
    CCGetWorldMatrix(world);
    v_uv = a_texCoord;
    return cc_matProj * cc_matView * world * position;
  }
}%
CCProgram fs %{
  precision highp float;
  in vec2 v_uv;
  ${fragment}
}%`;
