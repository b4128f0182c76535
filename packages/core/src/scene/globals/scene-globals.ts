import { Color } from '../../math';
import { badValue, wrongClass } from '../../base/errors';

const MAX_SHADOW_MAP_SIZE = 8192;

function checkColor(name: string, value: Readonly<Color>): Readonly<Color> {
  if (value instanceof Color) return value;
  throw wrongClass(null, `ambient.${name} must be a Color`, value);
}

/** Light that comes from all around: the sky's from above, and the ground's from below. */
export class AmbientInfo {
  private readonly sky = new Color(222, 232, 255);
  private readonly ground = new Color(150, 142, 134);
  private illuminance = 20000;

  get skyLightingColor(): Color {
    return this.sky;
  }
  set skyLightingColor(value: Readonly<Color>) {
    this.sky.set(checkColor('skyLightingColor', value));
  }

  get groundLightingColor(): Color {
    return this.ground;
  }
  set groundLightingColor(value: Readonly<Color>) {
    this.ground.set(checkColor('groundLightingColor', value));
  }

  /** The strength of both colours, in lux. */
  get skyIllum(): number {
    return this.illuminance;
  }
  set skyIllum(value: number) {
    if (!(Number.isFinite(value) && value >= 0)) {
      throw badValue(null, 'ambient.skyIllum', 'a finite number of at least 0', value);
    }
    this.illuminance = value;
  }
}

export class ShadowsInfo {
  /** False switches off the shadows of every light. */
  enabled = true;
  private mapSize = 2048;

  /** The side of a shadow map, in pixels. */
  get shadowMapSize(): number {
    return this.mapSize;
  }
  set shadowMapSize(value: number) {
    if (!(Number.isInteger(value) && value >= 1 && value <= MAX_SHADOW_MAP_SIZE)) {
      const rule = `a whole number from 1 to ${MAX_SHADOW_MAP_SIZE}`;
      throw badValue(null, 'shadows.shadowMapSize', rule, value);
    }
    this.mapSize = value;
  }
}

/** A scene's settings for drawing, which the renderer reads each frame. */
export class SceneGlobals {
  readonly ambient = new AmbientInfo();
  readonly shadows = new ShadowsInfo();
}
