import { Color } from '../math';

/** Light that comes from all around: the sky's from above, and the ground's from below. */
export class AmbientInfo {
  skyLightingColor = new Color(222, 232, 255);
  groundLightingColor = new Color(150, 142, 134);
  /** In lux. */
  skyIllum = 20000;
}

export class ShadowsInfo {
  /** False switches off the shadows of every light. */
  enabled = true;
  /** The side of a shadow map, in pixels. */
  shadowMapSize = 2048;
}

/** A scene's settings for drawing. They are plain data, which the renderer reads each frame. */
export class SceneGlobals {
  readonly ambient = new AmbientInfo();
  readonly shadows = new ShadowsInfo();
}
