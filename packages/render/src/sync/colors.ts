import type { Color, Vec3, Vec4 } from '@copra/core';
import { SRGBColorSpace } from 'three';
import type { Color as LinearColor } from 'three';

/** Converts an sRGB colour to the linear space in which three lights, and scales it there. */
export function toLinear(
  color: Readonly<Color | Vec4>,
  out: LinearColor,
  scale?: Readonly<Vec3>,
): LinearColor {
  out.setRGB(color.x, color.y, color.z, SRGBColorSpace);
  if (scale) out.setRGB(out.r * scale.x, out.g * scale.y, out.b * scale.z);
  return out;
}
