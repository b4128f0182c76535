import { _decorator, Color, Component, director } from '@copra/core';
import {
  bits,
  check,
  color,
  field,
  finite,
  flag,
  fraction,
  isCocosProject,
  nonNegative,
  number,
  oneOf,
  stored,
} from '@copra/core/internal';

const { ccclass } = _decorator;

export enum LightType {
  DIRECTIONAL = 0,
  SPHERE = 1,
  SPOT = 2,
  POINT = 3,
}

export enum PhotometricTerm {
  LUMINOUS_FLUX = 0,
  LUMINANCE = 1,
}

/** The lights of the running scene. */
export const enabledLights: Light[] = [];

/** The exposure of the default camera, which turns a strength with HDR into one without. */
export const DEFAULT_EXPOSURE = 1 / 38400;
/** A bulb of a few thousand lumens is this much brighter than in life, so that it shows in sunlight. */
export const LOCAL_LIGHT_SCALE = 10000;

const isHDR = (): boolean => director.getScene()?.globals.skybox.useHDR ?? true;
const fluxPerNit = (radius: number): number => (2 * Math.PI * radius) ** 2;
const pcfLevel = /* @__PURE__ */ number({ min: 0, max: 3, whole: true });

/** What all lights have. Add one of its subclasses. */
@ccclass('cc.Light')
export abstract class Light extends Component {
  static readonly Type = LightType;
  static readonly PhotometricTerm = PhotometricTerm;

  /** Its alpha is not used. */
  @field(color) color: Readonly<Color> = new Color(255, 255, 255, 255);
  /** Whether `colorTemperature` tints the light. */
  @field(flag) useColorTemperature = false;
  /** In kelvins. Lower is redder. */
  @field(number({ min: 1000, max: 15000, clamps: true })) colorTemperature = 6550;
  /** Kept for scripts. A light shines on every layer. */
  @field(bits) visibility = -325058561;

  /** One of `Light.Type`. */
  abstract get type(): number;

  override onEnable(): void {
    if (!enabledLights.includes(this)) enabledLights.push(this);
  }

  override onDisable(): void {
    const index = enabledLights.indexOf(this);
    if (index >= 0) enabledLights.splice(index, 1);
  }
}

// Scripts use it as a type too.
export declare namespace Light {
  type Type = LightType;
}

/** Sunlight, which shines along its node's -z. Its position does not matter. */
@ccclass('cc.DirectionalLight')
export class DirectionalLight extends Light {
  /** The default is true, but false in a Cocos project. */
  @field(flag) shadowEnabled = !isCocosProject();
  /** How far from the camera shadows are drawn, in world units. Less is sharper. */
  @field(nonNegative) shadowDistance = 50;
  /** How much of the light a shadow keeps out, from 0 to 1. */
  @field(fraction) shadowSaturation = 1;
  /** World units added to the automatic bias that keeps a surface from shadowing itself. */
  @field(nonNegative) shadowNormalBias = 0;
  /** Kept for scripts. Shadows have an automatic bias. */
  @field(finite) shadowBias = 0.00001;
  /** In a Cocos project, how soft shadows are, from 0 to 3. */
  @field(pcfLevel) shadowPcf = 0;
  /** How far towards the sun, beyond the view, a mesh still casts its shadow into it. */
  @field(nonNegative) shadowInvisibleOcclusionRange = 200;
  /** In a Cocos project, a level above 1 draws shadows with a larger map. */
  @field(number({ min: 1, max: 4, whole: true })) csmLevel = 4;
  /** Draws shadows in a box in front of the node, and not where the camera looks. */
  @field(flag) shadowFixedArea = false;
  /** Where that box starts. */
  @field(finite) shadowNear = 0.1;
  /** Where that box ends. */
  @field(finite) shadowFar = 10;
  /** Half the side of that box. */
  @field(nonNegative) shadowOrthoSize = 5;

  @stored(nonNegative, 'illuminance') private _illuminanceHDR = 65000;
  @stored(nonNegative) private _illuminanceLDR = 65000 * DEFAULT_EXPOSURE;

  get type(): number {
    return LightType.DIRECTIONAL;
  }

  /** In lux. In a scene without `skybox.useHDR`, it is a plain factor. */
  get illuminance(): number {
    return isHDR() ? this._illuminanceHDR : this._illuminanceLDR;
  }
  set illuminance(value: number) {
    const checked = check(nonNegative, value, this.illuminance, this, 'illuminance');
    if (isHDR()) this._illuminanceHDR = checked;
    else this._illuminanceLDR = checked;
  }

  /** Whether `csmLevel` is above 1. */
  get enableCSM(): boolean {
    return this.csmLevel > 1;
  }
  set enableCSM(value: boolean) {
    this.csmLevel = value ? 4 : 1;
  }
}

/** A light with a place, which fades with distance. */
@ccclass('cc.LocalLight')
export abstract class LocalLight extends Light {
  /** The radius of its surface. At the same `luminance`, a larger light gives more light. */
  @field(number({ min: 0.001, keeps: true })) size = 0.15;
  /** The distance at which it has faded to nothing, in world units. */
  @field(nonNegative) range = isCocosProject() ? 1 : 10;
  /** Which of `luminousFlux` and `luminance` an editor shows. */
  @field(oneOf(PhotometricTerm)) term: number = PhotometricTerm.LUMINOUS_FLUX;

  @stored(nonNegative, 'luminance') private _luminanceHDR = 1700 / fluxPerNit(0.15);
  @stored(nonNegative)
  private _luminanceLDR = this._luminanceHDR * DEFAULT_EXPOSURE * LOCAL_LIGHT_SCALE;

  /** All the light that it gives, in lumens. It follows `luminance` and `size`. */
  get luminousFlux(): number {
    return this.luminance * this.#fluxPerNit;
  }
  set luminousFlux(value: number) {
    const flux = check(nonNegative, value, this.luminousFlux, this, 'luminousFlux');
    this.luminance = flux / this.#fluxPerNit;
  }

  /** How bright its surface is, in candelas per square metre. */
  get luminance(): number {
    return isHDR() ? this._luminanceHDR : this._luminanceLDR;
  }
  set luminance(value: number) {
    const checked = check(nonNegative, value, this.luminance, this, 'luminance');
    if (isHDR()) this._luminanceHDR = checked;
    else this._luminanceLDR = checked;
  }

  get #fluxPerNit(): number {
    return isHDR() ? fluxPerNit(this.type === LightType.POINT ? 1 : this.size) : 1;
  }
}

/** A bulb, which shines in every direction. It casts no shadows. */
@ccclass('cc.SphereLight')
export class SphereLight extends LocalLight {
  get type(): number {
    return LightType.SPHERE;
  }
}

/** A bulb whose `size` does not count. It casts no shadows. */
@ccclass('cc.PointLight')
export class PointLight extends LocalLight {
  get type(): number {
    return LightType.POINT;
  }
}

/** A cone of light along its node's -z. */
@ccclass('cc.SpotLight')
export class SpotLight extends LocalLight {
  /** The cone's full angle, in degrees. */
  @field(number({ min: 0, max: 180 })) spotAngle = 60;
  /** In a Cocos project, how much of the cone fades towards its edge, from 0 to 1. */
  @field(fraction) angleAttenuationStrength = 0;
  @field(flag) shadowEnabled = false;
  /** World units added to the automatic bias that keeps a surface from shadowing itself. */
  @field(nonNegative) shadowNormalBias = 0;
  /** Kept for scripts. Shadows have an automatic bias. */
  @field(finite) shadowBias = 0.00001;
  /** In a Cocos project, how soft shadows are, from 0 to 3. */
  @field(pcfLevel) shadowPcf = 0;

  get type(): number {
    return LightType.SPOT;
  }
}
