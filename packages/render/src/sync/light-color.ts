import type { Color } from 'three';
import { isCocosProject } from '@copra/core/internal';
import type { Light } from '../components/lights';
import { toLinear } from './colors';

/** Multiplies by the linear colour of a black body, with Krystek's fit of its chromaticity. */
function tintByTemperature(out: Color, t: number): void {
  const u =
    (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
    (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
  const v =
    (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
    (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
  const x = (1.5 * u) / v;
  const z = (2 - 0.5 * u - 5 * v) / v;
  out.r *= Math.max(0, 3.2404542 * x - 1.5371385 - 0.4985314 * z);
  out.g *= Math.max(0, -0.969266 * x + 1.8760108 + 0.041556 * z);
  out.b *= Math.max(0, 0.0556434 * x - 0.2040259 + 1.0572252 * z);
}

/** A light's linear colour. Cocos takes the colour's bytes as linear already. */
export function readLightColor(light: Light, out: Color): Color {
  const { color } = light;
  if (isCocosProject()) out.setRGB(color.x, color.y, color.z);
  else toLinear(color, out);
  if (light.useColorTemperature) tintByTemperature(out, light.colorTemperature);
  return out;
}
