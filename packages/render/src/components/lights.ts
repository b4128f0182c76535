import { _decorator, Color, Component } from '@copra/core';
import { checkColor, checkRange } from './checks';

const { ccclass, property } = _decorator;

export enum LightType {
  DIRECTIONAL = 0,
  SPHERE = 1,
  SPOT = 2,
}

/** The lights of the running scene. */
export const enabledLights: Light[] = [];

/** What all lights have. Add one of its subclasses. */
@ccclass('cc.Light')
export abstract class Light extends Component {
  static readonly Type = LightType;

  @property private _color = new Color(255, 255, 255, 255);

  /** One of `Light.Type`. */
  abstract get type(): number;

  /** In sRGB. Its alpha is not used. */
  get color(): Readonly<Color> {
    return this._color;
  }
  set color(value: Readonly<Color>) {
    this._color.set(checkColor(this, 'color', value));
  }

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
  @property shadowEnabled = true;

  @property private _illuminance = 65000;
  @property private _shadowDistance = 50;
  @property private _shadowSaturation = 1;
  @property private _shadowNormalBias = 0;

  get type(): number {
    return LightType.DIRECTIONAL;
  }

  /** In lux. */
  get illuminance(): number {
    return this._illuminance;
  }
  set illuminance(value: number) {
    this._illuminance = checkRange(this, 'illuminance', value);
  }

  /** How far from the camera shadows are drawn, in world units. Less is sharper. */
  get shadowDistance(): number {
    return this._shadowDistance;
  }
  set shadowDistance(value: number) {
    this._shadowDistance = checkRange(this, 'shadowDistance', value);
  }

  /** How much of the light a shadow keeps out, from 0 to 1. */
  get shadowSaturation(): number {
    return this._shadowSaturation;
  }
  set shadowSaturation(value: number) {
    this._shadowSaturation = checkRange(this, 'shadowSaturation', value, 0, 1);
  }

  /** World units added to the automatic bias that keeps a surface from shadowing itself. */
  get shadowNormalBias(): number {
    return this._shadowNormalBias;
  }
  set shadowNormalBias(value: number) {
    this._shadowNormalBias = checkRange(this, 'shadowNormalBias', value);
  }
}

/** A light with a place, which fades with distance. */
@ccclass('cc.LocalLight')
export abstract class LocalLight extends Light {
  @property private _size = 0.15;
  @property private _luminance = 1700 / fluxPerNit(0.15);
  @property private _range = 10;

  /** All the light that it gives, in lumens. It follows `luminance` and `size`. */
  get luminousFlux(): number {
    return this._luminance * fluxPerNit(this._size);
  }
  set luminousFlux(value: number) {
    this._luminance = checkRange(this, 'luminousFlux', value) / fluxPerNit(this._size);
  }

  /** How bright its surface is, in candelas a square metre. */
  get luminance(): number {
    return this._luminance;
  }
  set luminance(value: number) {
    this._luminance = checkRange(this, 'luminance', value);
  }

  /** The radius of its surface. At the same `luminance`, a larger light gives more light. */
  get size(): number {
    return this._size;
  }
  set size(value: number) {
    this._size = checkRange(this, 'size', value, 0.001);
  }

  /** The distance at which it has faded to nothing, in world units. */
  get range(): number {
    return this._range;
  }
  set range(value: number) {
    this._range = checkRange(this, 'range', value);
  }
}

function fluxPerNit(radius: number): number {
  return (2 * Math.PI * radius) ** 2;
}

/** A bulb, which shines in every direction. It casts no shadows. */
@ccclass('cc.SphereLight')
export class SphereLight extends LocalLight {
  get type(): number {
    return LightType.SPHERE;
  }
}

/** A cone of light along its node's -z. */
@ccclass('cc.SpotLight')
export class SpotLight extends LocalLight {
  @property shadowEnabled = false;

  @property private _spotAngle = 60;
  @property private _shadowNormalBias = 0;

  get type(): number {
    return LightType.SPOT;
  }

  /** The cone's full angle, in degrees. */
  get spotAngle(): number {
    return this._spotAngle;
  }
  set spotAngle(value: number) {
    this._spotAngle = checkRange(this, 'spotAngle', value, 0, 180);
  }

  /** World units added to the automatic bias that keeps a surface from shadowing itself. */
  get shadowNormalBias(): number {
    return this._shadowNormalBias;
  }
  set shadowNormalBias(value: number) {
    this._shadowNormalBias = checkRange(this, 'shadowNormalBias', value);
  }
}
