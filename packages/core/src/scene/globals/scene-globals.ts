import { ccclass } from '../../classes/class-decorators';
import { field, stored } from '../../classes/field';
import { oneOf, optional } from '../../classes/rules';
import type { Rule } from '../../classes/rules';
import { AmbientInfo } from './ambient-info';
import { FogInfo } from './fog-info';
import { ShadowsInfo } from './shadows-info';
import { SkyboxInfo } from './skybox-info';

export enum ToneMappingType {
  DEFAULT = 0,
  LINEAR = 1,
}

/** What happens to the colours of a Cocos project's scene before they are shown. */
@ccclass('cc.PostSettingsInfo')
export class PostSettingsInfo {
  /** 1 switches tone mapping off. */
  @field(oneOf(ToneMappingType)) toneMappingType: number = ToneMappingType.DEFAULT;
}

function required(type: new () => object, className: string): Rule {
  const accepts = (value: unknown): boolean => value instanceof type;
  return { ...optional(type, className), expected: `a ${className}`, accepts };
}

/** A scene's settings for drawing, which the renderer reads each frame. */
@ccclass('cc.SceneGlobals')
export class SceneGlobals {
  @stored(required(ShadowsInfo, 'ShadowsInfo')) shadows = new ShadowsInfo();
  @stored(required(FogInfo, 'FogInfo')) fog = new FogInfo();
  @stored(required(PostSettingsInfo, 'PostSettingsInfo')) postSettings = new PostSettingsInfo();
  @field(required(SkyboxInfo, 'SkyboxInfo')) skybox = new SkyboxInfo();

  #ambient!: AmbientInfo;

  constructor() {
    this.ambient = new AmbientInfo();
  }

  @stored(required(AmbientInfo, 'AmbientInfo'))
  get ambient(): AmbientInfo {
    return this.#ambient;
  }
  set ambient(value: AmbientInfo) {
    this.#ambient = value;
    value._globals = this;
  }
}
