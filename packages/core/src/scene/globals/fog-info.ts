import { ccclass } from '../../classes/class-decorators';
import { field } from '../../classes/field';
import { color, finite, flag, oneOf } from '../../classes/rules';
import { Color } from '../../math';

export enum FogType {
  LINEAR = 0,
  EXP = 1,
  EXP_SQUARED = 2,
  LAYERED = 3,
}

/** The fog of a Cocos project's scene. Distances are from the camera, in world units. */
@ccclass('cc.FogInfo')
export class FogInfo {
  static readonly FogType = FogType;

  @field(flag) enabled = false;
  /** Works the fog out for each pixel, and not for each vertex. */
  @field(flag) accurate = false;
  /** One of `FogInfo.FogType`. */
  @field(oneOf(FogType)) type: number = FogType.LINEAR;
  @field(color) fogColor: Readonly<Color> = new Color(200, 200, 200, 255);
  /** How thick the exponential types are. */
  @field(finite) fogDensity = 0.3;
  @field(finite) fogStart = 0.5;
  /** Where linear fog hides everything. */
  @field(finite) fogEnd = 300;
  /** A larger value thins every type but the linear one. */
  @field(finite) fogAtten = 5;
  /** The height at which layered fog ends. */
  @field(finite) fogTop = 1.5;
  /** The height over which layered fog thickens. */
  @field(finite) fogRange = 1.2;
}
