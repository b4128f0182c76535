import { Quat, Vec3 } from '@copra/core';
import type { SceneGlobals } from '@copra/core';
import { isCocosProject, warnOnce } from '@copra/core/internal';
import type { Lens } from '@copra/core/internal';
import * as THREE from 'three';
import {
  DEFAULT_EXPOSURE,
  enabledLights,
  LightType,
  LOCAL_LIGHT_SCALE,
  DirectionalLight,
} from '../components/lights';
import type { Light, LocalLight, SpotLight } from '../components/lights';
import { toLinear } from './colors';
import { readLightColor } from './light-color';
import type { SceneUniforms } from './scene-uniforms';
import { fitSunShadow } from './sun-shadow';

/** three's intensity for one lux. A white face in the default light comes out just about white. */
const EXPOSURE = 1 / 28000;
/** The sky lights a face from a whole half of all directions. */
const SKY_SPREAD = 2.1;
/** As in Cocos, where a bulb of a few thousand lumens can be seen in sunlight. */
const LOCAL_LIGHT_GAIN = 7500;
const SPOT_PENUMBRA = 0.35;
const SPOT_NORMAL_BIAS = 0.03;
/** In texels of the shadow map. */
const SHADOW_SOFTNESS = 1.5;
/** The same, by `shadowPcf`. */
const PCF_SOFTNESS = [0.25, 0.5, 0.75, 1];
/** One map of this side is about as sharp as Cocos's cascades of smaller ones. */
const CASCADED_MAP_SIZE = 2048;
/** A shader with many more would outgrow the GPU's uniforms and samplers, and draw nothing at all. */
const MAX_LIGHTS = 32;
const MAX_SHADOWS = 8;
const TOO_MANY =
  `Only the first ${MAX_LIGHTS} lights to be enabled shine, and ${MAX_SHADOWS} cast shadows. ` +
  'Disable those that are far from the camera.';

type ThreeLight = THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight;

const rotation = /* @__PURE__ */ new Quat();
const vector = /* @__PURE__ */ new Vec3();
const color = /* @__PURE__ */ new THREE.Color();

const isSun = (light: Light): light is DirectionalLight => light.type === LightType.DIRECTIONAL;
const isSpot = (light: Light): light is SpotLight => light.type === LightType.SPOT;

function createLight(light: Light): ThreeLight {
  if (isSun(light)) return new THREE.DirectionalLight();
  return isSpot(light) ? new THREE.SpotLight() : new THREE.PointLight();
}

/** The one sun that shines in a Cocos project: the last to be enabled. */
export function mainSun(): DirectionalLight | undefined {
  for (let i = enabledLights.length - 1; i >= 0; i--) {
    const light = enabledLights[i];
    if (isSun(light)) return light;
  }
  return undefined;
}

/** Keeps three.js lights in step with the scene's. */
export class LightSync {
  private readonly ambient = new THREE.HemisphereLight();
  private readonly defaultSun = new DirectionalLight();
  private readonly defaultRotation = Quat.fromEuler(new Quat(), -50, -40, 0);
  private readonly sources: Light[] = [];
  private readonly lights: ThreeLight[] = [];
  private shadowCount = 0;

  constructor(private readonly root: THREE.Object3D) {
    root.add(this.ambient);
  }

  prepare(globals: SceneGlobals, withDefaultSun: boolean): void {
    const { ambient } = globals;
    toLinear(ambient.skyColor, this.ambient.color);
    toLinear(ambient.groundAlbedo, this.ambient.groundColor);
    this.ambient.intensity = ambient.skyIllum * EXPOSURE * SKY_SPREAD;
    this.shadowCount = 0;
    let count = 0;
    const onlySun = isCocosProject() && mainSun();
    if (onlySun) this.read(count++, onlySun, globals);
    for (let i = 0; i < enabledLights.length; i++) {
      if (onlySun && isSun(enabledLights[i])) continue;
      if (count < MAX_LIGHTS) this.read(count++, enabledLights[i], globals);
      else warnOnce(TOO_MANY);
    }
    if (this.shadowCount > MAX_SHADOWS) warnOnce(TOO_MANY);
    if (withDefaultSun) this.read(count++, this.defaultSun, globals);
    this.clear(count);
  }

  /** Describes the main sun to the shaders that use no other light. */
  describeSun({ uniforms }: SceneUniforms, { skybox }: SceneGlobals): void {
    const sun = mainSun();
    const turn = sun?.node.getWorldRotation(rotation) ?? this.defaultRotation;
    const { x, y, z } = Vec3.transformQuat(vector, Vec3.FORWARD, turn);
    uniforms.cc_mainLitDir.value.set(x, y, z, 0);
    const { r, g, b } = sun ? readLightColor(sun, color) : color.setScalar(0);
    const strength = (sun?.illuminance ?? 0) * (skybox.useHDR ? DEFAULT_EXPOSURE : 1);
    uniforms.cc_mainLitColor.value.set(r, g, b, strength);
  }

  /** Takes out the lights from `start` on, and frees their shadow maps. */
  clear(start = 0): void {
    while (this.lights.length > start) {
      this.sources.pop();
      this.lights.pop()?.removeFromParent().dispose();
    }
  }

  /**
   * Spends the suns' shadow maps on what a camera sees. In a Cocos project, it also dims the other
   * lights whose layer the camera does not see. Removing them would compile new shaders.
   */
  aim(lens: Lens, visibility: number): void {
    for (let i = 0; i < this.sources.length; i++) {
      const source = this.sources[i];
      if (!isSun(source)) {
        const isSeen = !isCocosProject() || (source.node.layer & visibility) !== 0;
        if (isSeen) readLightColor(source, this.lights[i].color);
        else this.lights[i].color.setScalar(0);
        continue;
      }
      const sun = this.lights[i] as THREE.DirectionalLight;
      const turn = source.node?.getWorldRotation(rotation) ?? this.defaultRotation;
      fitSunShadow(sun, source, turn, lens);
      sun.shadow.normalBias += source.shadowNormalBias;
    }
  }

  private read(index: number, source: Light, globals: SceneGlobals): void {
    if (this.sources[index]?.type !== source.type) {
      this.lights[index]?.removeFromParent().dispose();
      this.root.add((this.lights[index] = createLight(source)));
    }
    this.sources[index] = source;
    const light = this.lights[index];
    readLightColor(source, light.color);
    const { useHDR } = globals.skybox;
    if (isSun(source)) {
      const cocosExposure = useHDR ? DEFAULT_EXPOSURE : 1;
      light.intensity = source.illuminance * (isCocosProject() ? cocosExposure : EXPOSURE);
      light.shadow.intensity = source.shadowSaturation;
    } else this.place(light as THREE.PointLight, source as LocalLight, useHDR);
    if (isSpot(source)) this.aimSpot(light as THREE.SpotLight, source);
    if (isSun(source) || isSpot(source)) this.readShadow(light, source, globals);
  }

  private place(light: THREE.PointLight, source: LocalLight, useHDR: boolean): void {
    light.position.copy(source.node.getWorldPosition(vector));
    light.distance = source.range;
    if (source.range === 0) light.intensity = 0;
    else if (isCocosProject()) {
      light.intensity = source.luminance * (useHDR ? DEFAULT_EXPOSURE * LOCAL_LIGHT_SCALE : 1);
      // The shaders of a project read the light's size from here.
      light.decay = source.type === LightType.POINT ? source.range : source.size;
    } else light.intensity = (source.luminousFlux / (4 * Math.PI)) * EXPOSURE * LOCAL_LIGHT_GAIN;
  }

  private aimSpot(light: THREE.SpotLight, source: SpotLight): void {
    light.angle = Math.min(THREE.MathUtils.degToRad(source.spotAngle), 3.1) / 2;
    light.penumbra = isCocosProject() ? source.angleAttenuationStrength : SPOT_PENUMBRA;
    light.shadow.normalBias = SPOT_NORMAL_BIAS + source.shadowNormalBias;
    Vec3.transformQuat(vector, Vec3.FORWARD, source.node.getWorldRotation(rotation));
    light.target.position.copy(light.position).add(vector);
    light.target.updateMatrixWorld();
  }

  private readShadow(
    light: ThreeLight,
    source: DirectionalLight | SpotLight,
    { shadows }: SceneGlobals,
  ): void {
    const isCocos = isCocosProject();
    const hasMaps = shadows.enabled && (!isCocos || shadows.type === 1);
    const isOverLimit = isCocos && isSpot(source) && this.shadowCount > shadows.maxReceived;
    light.castShadow =
      hasMaps && source.shadowEnabled && !isOverLimit && ++this.shadowCount <= MAX_SHADOWS;
    const { shadow } = light;
    if (!light.castShadow && shadow.map) {
      shadow.dispose();
      shadow.map = null;
    }
    const isCascaded = isCocos && isSun(source) && source.enableCSM && !source.shadowFixedArea;
    shadow.radius = isCocos ? PCF_SOFTNESS[source.shadowPcf] : SHADOW_SOFTNESS;
    shadow.mapSize.setScalar(Math.max(shadows.shadowMapSize, isCascaded ? CASCADED_MAP_SIZE : 0));
  }
}
