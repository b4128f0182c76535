export enum CameraProjection {
  ORTHO = 0,
  PERSPECTIVE = 1,
}

/** The direction in which `fov` is measured. */
export enum CameraFOVAxis {
  VERTICAL = 0,
  HORIZONTAL = 1,
}

/** What a camera clears in its viewport before it draws. */
export enum CameraClearFlag {
  DONT_CLEAR = 0,
  DEPTH_ONLY = 6,
  SOLID_COLOR = 7,
  /** Draws the scene's sky behind everything else. */
  SKYBOX = 14,
}

// prettier-ignore
export enum CameraAperture {
  F1_8, F2_0, F2_2, F2_5, F2_8, F3_2, F3_5, F4_0, F4_5, F5_0, F5_6, F6_3,
  F7_1, F8_0, F9_0, F10_0, F11_0, F13_0, F14_0, F16_0, F18_0, F20_0, F22_0,
}

/** `D125` is 1/125 of a second. */
// prettier-ignore
export enum CameraShutter {
  D1, D2, D4, D8, D15, D30, D60, D125, D250, D500, D1000, D2000, D4000,
}

export enum CameraISO {
  ISO100,
  ISO200,
  ISO400,
  ISO800,
}

const numbersIn = (members: object): number[] =>
  Object.keys(members)
    .filter((name) => /^[A-Z]/.test(name))
    .map((name) => Number(name.replace(/^[A-Z]+/, '').replace('_', '.')));

const F_NUMBERS = /* @__PURE__ */ numbersIn(CameraAperture);
const SHUTTER_RATES = /* @__PURE__ */ numbersIn(CameraShutter);

/** What an amount of light in lux is multiplied by. */
export function exposureOf(
  aperture: CameraAperture,
  shutter: CameraShutter,
  iso: CameraISO,
): number {
  return (100 << iso) / SHUTTER_RATES[shutter] / (120 * F_NUMBERS[aperture] ** 2);
}
