import { _decorator, instantiate } from '@copra/core';
import type { Node, Prefab } from '@copra/core';
import {
  check,
  classNameOf,
  field,
  finite,
  flag,
  listOf,
  nonNegative,
  number,
  oneOf,
  optional,
  savedWithPublicNames,
  stored,
} from '@copra/core/internal';
import { ModelRenderer } from '../../components/model-renderer';
import { mounts } from '../../sync/drawables';
import { Burst } from './burst';
import { constant, CurveRange, curveRange } from './curve-range';
import { GradientRange, gradientRange } from './gradient';
import {
  ColorOvertimeModule,
  RotationOvertimeModule,
  SizeOvertimeModule,
  TextureAnimationModule,
} from './modules/appearance';
import {
  ForceOvertimeModule,
  LimitVelocityOvertimeModule,
  NoiseModule,
  VelocityOvertimeModule,
} from './modules/motion';
import { ShapeModule } from './modules/shape';
import { TrailModule } from './modules/trail';
import { ParticleMount } from './particle-mount';
import { owners, ParticleSystemRenderer } from './particle-renderer';
import { instanceOf, ParticleSpace } from './rules';
import { Simulation } from './simulation';

const { ccclass, executionOrder } = _decorator;

/** Declares a module that is made when it is first read. */
function module(Class: new () => object): (prototype: object, key: string) => void {
  const rule = optional(Class, classNameOf(Class).replace('cc.', ''));
  return (prototype, key) => {
    const name = `_${key}`;
    stored(rule)(prototype, name);
    Object.defineProperty(prototype, key, {
      get(this: Record<string, unknown>) {
        return (this[name] ??= new Class());
      },
      set(this: Record<string, unknown>, value: unknown) {
        this[name] = check(rule, value, this[name], this, key);
      },
    });
  };
}

const rendererRule = /* @__PURE__ */ instanceOf(ParticleSystemRenderer, 'ParticleSystemRenderer');

const enum State {
  Stopped,
  Playing,
  Paused,
}

/**
 * Emits particles in 3D. Its first material draws them, and its second their trails. It moves them
 * in `update`, so it also runs headless.
 */
@ccclass('cc.ParticleSystem')
@executionOrder(99)
@savedWithPublicNames
export class ParticleSystem extends ModelRenderer {
  static readonly Space = ParticleSpace;

  /** The most particles that are alive at once. */
  @field(number({ min: 0, max: 1_000_000, clamps: true })) capacity = 100;
  /** The seconds of one cycle. */
  @field(nonNegative) duration = 5;
  @field(flag) loop = true;
  /** True starts a looping system as if one cycle had been played. */
  @field(flag) prewarm = false;
  /** True plays it whenever it is enabled. */
  @field(flag) playOnAwake = true;
  /** In `World`, particles stay behind when the node moves. */
  @field(oneOf(ParticleSpace)) simulationSpace = ParticleSpace.Local;
  @field(finite) simulationSpeed = 1;
  /** Whether the node's world scale or its local scale multiplies the particles' size. */
  @field(oneOf(ParticleSpace)) scaleSpace = ParticleSpace.Local;

  @stored(curveRange) startDelay = new CurveRange();
  @stored(curveRange) startLifetime = constant(5);
  @stored(curveRange) startSpeed = constant(5);
  @stored(gradientRange) startColor = new GradientRange();
  /** False gives all three axes `startSizeX`. */
  @stored(flag) startSize3D = false;
  @stored(curveRange) startSizeX = constant(1);
  @stored(curveRange) startSizeY = new CurveRange();
  @stored(curveRange) startSizeZ = new CurveRange();
  /** False turns about z alone. The angles are in radians. */
  @stored(flag) startRotation3D = false;
  @stored(curveRange) startRotationX = new CurveRange();
  @stored(curveRange) startRotationY = new CurveRange();
  @stored(curveRange) startRotationZ = new CurveRange();
  /** Multiplies a gravity of 9.8. */
  @stored(curveRange) gravityModifier = new CurveRange();
  /** Particles per second. */
  @stored(curveRange) rateOverTime = constant(10);
  /** Particles per unit that the node moves. */
  @stored(curveRange) rateOverDistance = new CurveRange();
  @stored(listOf(instanceOf(Burst, 'Burst'))) bursts: Burst[] = [];
  /** @internal */
  @stored(rendererRule) _renderer = new ParticleSystemRenderer();

  @module(ColorOvertimeModule) colorOverLifetimeModule!: ColorOvertimeModule;
  @module(ShapeModule) shapeModule!: ShapeModule;
  @module(SizeOvertimeModule) sizeOvertimeModule!: SizeOvertimeModule;
  @module(VelocityOvertimeModule) velocityOvertimeModule!: VelocityOvertimeModule;
  @module(ForceOvertimeModule) forceOvertimeModule!: ForceOvertimeModule;
  @module(LimitVelocityOvertimeModule) limitVelocityOvertimeModule!: LimitVelocityOvertimeModule;
  @module(RotationOvertimeModule) rotationOvertimeModule!: RotationOvertimeModule;
  @module(TextureAnimationModule) textureAnimationModule!: TextureAnimationModule;
  @module(NoiseModule) noiseModule!: NoiseModule;
  @module(TrailModule) trailModule!: TrailModule;

  /** @internal */ _colorOverLifetimeModule: ColorOvertimeModule | null = null;
  /** @internal */ _shapeModule: ShapeModule | null = null;
  /** @internal */ _sizeOvertimeModule: SizeOvertimeModule | null = null;
  /** @internal */ _velocityOvertimeModule: VelocityOvertimeModule | null = null;
  /** @internal */ _forceOvertimeModule: ForceOvertimeModule | null = null;
  /** @internal */ _limitVelocityOvertimeModule: LimitVelocityOvertimeModule | null = null;
  /** @internal */ _rotationOvertimeModule: RotationOvertimeModule | null = null;
  /** @internal */ _textureAnimationModule: TextureAnimationModule | null = null;
  /** @internal */ _noiseModule: NoiseModule | null = null;
  /** @internal */ _trailModule: TrailModule | null = null;

  readonly #simulation = new Simulation(this);
  #mount: ParticleMount | null = null;
  #state = State.Stopped;

  get renderer(): ParticleSystemRenderer {
    // A saved scene and `instantiate` replace the renderer without a setter.
    owners.set(this._renderer, this);
    return this._renderer;
  }
  set renderer(value: ParticleSystemRenderer) {
    this._renderer = check(rendererRule, value, this._renderer, this, 'renderer');
  }

  get isPlaying(): boolean {
    return this.#state === State.Playing;
  }

  get isPaused(): boolean {
    return this.#state === State.Paused;
  }

  get isStopped(): boolean {
    return this.#state === State.Stopped;
  }

  get isEmitting(): boolean {
    return this.#simulation.isEmitting;
  }

  /** The seconds since its cycle began. */
  get time(): number {
    return this.#simulation.time;
  }

  getParticleCount(): number {
    return this.#simulation.particles.count;
  }

  /** Starts, or goes on after `pause` or `stopEmitting`. */
  play(): void {
    if (!this.node) return;
    const wasStopped = this.isStopped;
    this.#state = State.Playing;
    this.#simulation.startEmitting();
    if (wasStopped && this.prewarm && this.loop) this.#simulation.prewarm();
  }

  pause(): void {
    if (this.isPlaying) this.#state = State.Paused;
  }

  /** Lets the living particles end by themselves. */
  stopEmitting(): void {
    this.#simulation.isEmitting = false;
  }

  /** Removes all particles, and goes back to the start. A system that does not loop stops by itself. */
  stop(): void {
    this.#state = State.Stopped;
    this.#simulation.rewind();
    this.clear();
  }

  /** Removes all particles. */
  clear(): void {
    this.#simulation.clear();
  }

  override onEnable(): void {
    mounts.add((this.#mount ??= new ParticleMount(this, this.#simulation)));
    if (this.playOnAwake) this.play();
  }

  override onDisable(): void {
    if (this.#mount) mounts.delete(this.#mount);
  }

  override update(dt: number): void {
    if (this.#state !== State.Playing) return;
    this.#simulation.advance(dt * Math.max(0, this.simulationSpeed));
    if (this.#simulation.isOver) this.stop();
  }
}

/** Works on all the particle systems of a node and its descendants. */
export class ParticleUtils {
  static instantiate(prefab: Prefab): Node {
    return instantiate(prefab);
  }

  static destroy(node: Node): void {
    node.destroy();
  }

  static play(root: Node): void {
    for (const system of root.getComponentsInChildren(ParticleSystem)) system.play();
  }

  static stop(root: Node): void {
    for (const system of root.getComponentsInChildren(ParticleSystem)) system.stop();
  }
}
