import { Quat, Vec3 } from '@copra/core';
import type { SceneGlobals, ShadowsInfo } from '@copra/core';
import { warnOnce } from '@copra/core/internal';
import type { Lens } from '@copra/core/internal';
import * as THREE from 'three';
import { DirectionalLight, enabledLights, LocalLight, SpotLight } from '../components/lights';
import type { Light } from '../components/lights';
import { toLinear } from './colors';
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
/** A shader with many more would outgrow the GPU's uniforms and samplers, and draw nothing at all. */
const MAX_LIGHTS = 32;
const MAX_SHADOWS = 8;
const TOO_MANY =
  `Only the first ${MAX_LIGHTS} lights to be enabled shine, and ${MAX_SHADOWS} cast shadows. ` +
  'Disable those that are far from the camera.';

type ThreeLight = THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight;

const rotation = /* @__PURE__ */ new Quat();
const vector = /* @__PURE__ */ new Vec3();

function createLight(light: Light): ThreeLight {
  if (light instanceof DirectionalLight) return new THREE.DirectionalLight();
  return light instanceof SpotLight ? new THREE.SpotLight() : new THREE.PointLight();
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

  prepare({ ambient, shadows }: SceneGlobals, withDefaultSun: boolean): void {
    toLinear(ambient.skyLightingColor, this.ambient.color);
    toLinear(ambient.groundLightingColor, this.ambient.groundColor);
    this.ambient.intensity = ambient.skyIllum * EXPOSURE * SKY_SPREAD;
    this.shadowCount = 0;
    let count = Math.min(enabledLights.length, MAX_LIGHTS);
    for (let i = 0; i < count; i++) this.read(i, enabledLights[i], shadows);
    if (count < enabledLights.length || this.shadowCount > MAX_SHADOWS) warnOnce(TOO_MANY);
    if (withDefaultSun) this.read(count++, this.defaultSun, shadows);
    this.clear(count);
  }

  /** Takes out the lights from `start` on, and frees their shadow maps. */
  clear(start = 0): void {
    while (this.lights.length > start) {
      this.sources.pop();
      this.lights.pop()?.removeFromParent().dispose();
    }
  }

  /** Spends the suns' shadow maps on what a camera sees. */
  aimShadows(lens: Lens): void {
    for (let i = 0; i < this.sources.length; i++) {
      const source = this.sources[i];
      if (!(source instanceof DirectionalLight)) continue;
      const sun = this.lights[i] as THREE.DirectionalLight;
      const turn = source.node?.getWorldRotation(rotation) ?? this.defaultRotation;
      fitSunShadow(sun, turn, lens, source.shadowDistance);
      sun.shadow.normalBias += source.shadowNormalBias;
    }
  }

  private read(index: number, source: Light, shadows: ShadowsInfo): void {
    if (this.sources[index]?.type !== source.type) {
      this.lights[index]?.removeFromParent().dispose();
      this.root.add((this.lights[index] = createLight(source)));
    }
    this.sources[index] = source;
    const light = this.lights[index];
    toLinear(source.color, light.color);
    if (source instanceof DirectionalLight) {
      light.intensity = source.illuminance * EXPOSURE;
      light.shadow.intensity = source.shadowSaturation;
    } else if (source instanceof LocalLight) {
      const candelas = source.range > 0 ? source.luminousFlux / (4 * Math.PI) : 0;
      light.intensity = candelas * EXPOSURE * LOCAL_LIGHT_GAIN;
      light.position.copy(source.node.getWorldPosition(vector));
      (light as THREE.PointLight).distance = source.range;
    }
    if (source instanceof SpotLight) this.aimSpot(light as THREE.SpotLight, source);
    const hasShadow = source instanceof DirectionalLight || source instanceof SpotLight;
    light.castShadow =
      shadows.enabled && hasShadow && source.shadowEnabled && ++this.shadowCount <= MAX_SHADOWS;
    if (!light.castShadow && light.shadow.map) {
      light.shadow.dispose();
      light.shadow.map = null;
    }
    light.shadow.radius = SHADOW_SOFTNESS;
    light.shadow.mapSize.setScalar(shadows.shadowMapSize);
  }

  private aimSpot(light: THREE.SpotLight, source: SpotLight): void {
    light.angle = Math.min(THREE.MathUtils.degToRad(source.spotAngle), 3.1) / 2;
    light.penumbra = SPOT_PENUMBRA;
    light.shadow.normalBias = SPOT_NORMAL_BIAS + source.shadowNormalBias;
    Vec3.transformQuat(vector, Vec3.FORWARD, source.node.getWorldRotation(rotation));
    light.target.position.copy(light.position).add(vector);
    light.target.updateMatrixWorld();
  }
}
