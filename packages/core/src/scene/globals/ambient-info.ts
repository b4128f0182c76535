import { isCocosProject } from '../../base/cocos-project';
import { ccclass } from '../../classes/class-decorators';
import { check, stored } from '../../classes/field';
import { color, nonNegative, parts } from '../../classes/rules';
import { Color, Vec4 } from '../../math';
import type { SceneGlobals } from './scene-globals';

const vec4 = /* @__PURE__ */ parts(Vec4, 'a finite Vec4', ['x', 'y', 'z', 'w']);

const fractions = (r: number, g: number, b: number): Vec4 => new Vec4(r / 255, g / 255, b / 255, 1);
const defaultSky = (): Vec4 =>
  isCocosProject() ? new Vec4(0.2, 0.5, 0.8, 1) : fractions(222, 232, 255);
const defaultGround = (): Vec4 =>
  isCocosProject() ? new Vec4(0.2, 0.2, 0.2, 1) : fractions(150, 142, 134);

function toColor({ x, y, z }: Vec4): Color {
  return new Color(...[x, y, z].map((part) => Math.min(255, Math.round(part * 255))));
}

/**
 * Light that comes from all around: the sky's from above, and the ground's from below. It keeps one
 * set of values for scenes with `skybox.useHDR`, and another for scenes without.
 */
@ccclass('cc.AmbientInfo')
export class AmbientInfo {
  @stored(vec4) private _skyColorHDR = defaultSky();
  @stored(vec4) private _skyColorLDR = defaultSky();
  @stored(vec4) private _groundAlbedoHDR = defaultGround();
  @stored(vec4) private _groundAlbedoLDR = defaultGround();
  @stored(nonNegative) private _skyIllumHDR = 20000;
  @stored(nonNegative) private _skyIllumLDR = 20000 / 38400;

  /** @internal */
  _globals: SceneGlobals | null = null;

  /** A copy of the sky's colour. */
  get skyLightingColor(): Color {
    return toColor(this.skyColor);
  }
  set skyLightingColor(value: Readonly<Color>) {
    const { r, g, b } = check(color, value, this.skyLightingColor, this, 'skyLightingColor');
    this.skyColor.set(r / 255, g / 255, b / 255, 1);
  }

  /** A copy of the ground's colour. */
  get groundLightingColor(): Color {
    return toColor(this.groundAlbedo);
  }
  set groundLightingColor(value: Readonly<Color>) {
    const { r, g, b } = check(color, value, this.groundLightingColor, this, 'groundLightingColor');
    this.groundAlbedo.set(r / 255, g / 255, b / 255, 1);
  }

  /** The sky's colour as fractions of 1. */
  get skyColor(): Vec4 {
    return this.#isHDR ? this._skyColorHDR : this._skyColorLDR;
  }
  set skyColor(value: Readonly<Vec4>) {
    this.skyColor.set(check(vec4, value, this.skyColor, this, 'skyColor'));
  }

  /** The ground's colour as fractions of 1. */
  get groundAlbedo(): Vec4 {
    return this.#isHDR ? this._groundAlbedoHDR : this._groundAlbedoLDR;
  }
  set groundAlbedo(value: Readonly<Vec4>) {
    this.groundAlbedo.set(check(vec4, value, this.groundAlbedo, this, 'groundAlbedo'));
  }

  /** The strength of both colours: in lux with HDR, and as a plain factor without. */
  get skyIllum(): number {
    return this.#isHDR ? this._skyIllumHDR : this._skyIllumLDR;
  }
  set skyIllum(value: number) {
    const checked = check(nonNegative, value, this.skyIllum, this, 'skyIllum');
    if (this.#isHDR) this._skyIllumHDR = checked;
    else this._skyIllumLDR = checked;
  }

  get skyColorHDR(): Readonly<Vec4> {
    return this._skyColorHDR;
  }
  get skyColorLDR(): Readonly<Vec4> {
    return this._skyColorLDR;
  }
  get groundAlbedoHDR(): Readonly<Vec4> {
    return this._groundAlbedoHDR;
  }
  get groundAlbedoLDR(): Readonly<Vec4> {
    return this._groundAlbedoLDR;
  }
  get skyIllumHDR(): number {
    return this._skyIllumHDR;
  }
  get skyIllumLDR(): number {
    return this._skyIllumLDR;
  }

  get #isHDR(): boolean {
    return this._globals?.skybox.useHDR ?? true;
  }
}
