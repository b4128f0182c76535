import { ccclass } from '../../classes/class-decorators';
import { check, field, stored } from '../../classes/field';
import { finite, flag, oneOf, optional } from '../../classes/rules';
import { Asset } from '../../object/asset';

export enum EnvironmentLightingType {
  HEMISPHERE_DIFFUSE = 0,
  AUTOGEN_HEMISPHERE_DIFFUSE_WITH_REFLECTION = 1,
  DIFFUSEMAP_WITH_REFLECTION = 2,
}

const cube = /* @__PURE__ */ optional(Asset, 'TextureCube');

/** The sky of a Cocos project's scene. A camera shows it if its `clearFlags` is `SKYBOX`. */
@ccclass('cc.SkyboxInfo')
export class SkyboxInfo {
  @field(flag) enabled = false;
  /** Whether lights have physical units, with exposure and tone mapping. It counts even with no sky. */
  @field(flag) useHDR = true;
  /** With 1, surfaces reflect the sky. With 2, the sky also replaces the ambient colours. */
  @field(oneOf(EnvironmentLightingType)) envLightingType: number = 0;
  /** Turns the sky around the y axis, in degrees. */
  @field(finite) rotationAngle = 0;

  @stored(cube) private _envmapHDR: Asset | null = null;
  @stored(cube) private _envmapLDR: Asset | null = null;

  /** The sky's picture, a TextureCube. There is one for each value of `useHDR`. */
  get envmap(): Asset | null {
    return this.useHDR ? this._envmapHDR : this._envmapLDR;
  }
  set envmap(value: Asset | null) {
    const checked = check(cube, value, this.envmap, this, 'envmap');
    if (this.useHDR) this._envmapHDR = checked;
    else this._envmapLDR = checked;
  }

  /** Whether `envLightingType` is 1 or 2. */
  get useIBL(): boolean {
    return this.envLightingType !== 0;
  }
  set useIBL(value: boolean) {
    this.envLightingType = value ? this.envLightingType || 1 : 0;
  }

  /** Whether `envLightingType` is 2. */
  get applyDiffuseMap(): boolean {
    return this.envLightingType === 2;
  }
  set applyDiffuseMap(value: boolean) {
    this.envLightingType = value ? 2 : Math.min(this.envLightingType, 1);
  }
}
