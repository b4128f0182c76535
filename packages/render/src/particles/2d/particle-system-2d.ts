import { _decorator, Color, Vec2 } from '@copra/core';
import {
  color,
  field,
  finite,
  flag,
  isCocosProject,
  number,
  oneOf,
  optional,
  savedWithPublicNames,
  vec2,
  worldData,
  worldOffset,
} from '@copra/core/internal';
import { SpriteFrame } from '../../assets/sprite-frame';
import { scratchGeometry } from '../../components/2d/geometry-2d';
import type { Geometry2D } from '../../components/2d/geometry-2d';
import { UIRenderer } from '../../components/2d/ui-renderer';
import { ParticleAsset } from './particle-asset';
import { EmitterMode, Particles } from './particles';

const { ccclass } = _decorator;

/** What living particles move with. */
export enum PositionType {
  /** Nothing: they stay in the world. */
  FREE = 0,
  /** The node's parent. */
  RELATIVE = 1,
  /** The node. */
  GROUPED = 2,
}

/** After a longer frame, a burst would be over before it was seen. */
const MAX_STEP = 0.1;

function applyFile(system: ParticleSystem2D): void {
  const { file, custom } = system;
  if (!file) return;
  if (!custom) Object.assign(system, file._emitter);
  if (file.spriteFrame && !(custom && system.spriteFrame)) system.spriteFrame = file.spriteFrame;
}

/**
 * Emits and draws 2D particles. Each field that ends in `Var` spreads its value evenly to both
 * sides, with a seed from `Math.random`. Angles are in degrees, and times in seconds.
 */
@ccclass('cc.ParticleSystem2D')
@savedWithPublicNames
export class ParticleSystem2D extends UIRenderer {
  static readonly EmitterMode = EmitterMode;
  static readonly PositionType = PositionType;
  static readonly DURATION_INFINITY = -1;
  static readonly START_SIZE_EQUAL_TO_END_SIZE = -1;
  static readonly START_RADIUS_EQUAL_TO_END_RADIUS = -1;

  /** Gives all the other fields their values, unless `custom` is true. */
  @field(optional(ParticleAsset, 'ParticleAsset'), { changed: applyFile })
  file: ParticleAsset | null = null;
  @field(flag, { changed: applyFile }) custom = false;
  @field(optional(SpriteFrame, 'SpriteFrame')) spriteFrame: SpriteFrame | null = null;
  @field(flag) playOnLoad = true;
  /** Destroys the node when emission has stopped and the last particle has died. */
  @field(flag) autoRemoveOnFinish = false;

  /** Emission waits while this many are alive. At most 100,000. */
  @field(number({ min: 0, max: 100_000, clamps: true })) totalParticles = 150;
  /** How long it emits. -1 is forever. */
  @field(finite) duration = -1;
  /** Particles per second. */
  @field(finite) emissionRate = 10;
  @field(finite) life = 1;
  @field(finite) lifeVar = 0;
  @field(color) startColor = new Color(255, 255, 255, 255);
  @field(color) startColorVar = new Color(0, 0, 0, 0);
  @field(color) endColor = new Color(255, 255, 255, 0);
  @field(color) endColorVar = new Color(0, 0, 0, 0);
  /** The direction at birth, counterclockwise from the right. */
  @field(finite) angle = 90;
  @field(finite) angleVar = 20;
  @field(finite) startSize = 50;
  @field(finite) startSizeVar = 0;
  /** -1 keeps the start size. */
  @field(finite) endSize = 0;
  @field(finite) endSizeVar = 0;
  /** Clockwise. */
  @field(finite) startSpin = 0;
  @field(finite) startSpinVar = 0;
  @field(finite) endSpin = 0;
  @field(finite) endSpinVar = 0;
  @field(vec2) sourcePos = new Vec2();
  @field(vec2) posVar = new Vec2();
  @field(oneOf(PositionType)) positionType = PositionType.FREE;
  @field(oneOf(EmitterMode)) emitterMode = EmitterMode.GRAVITY;

  // For the GRAVITY mode
  @field(vec2) gravity = new Vec2();
  @field(finite) speed = 180;
  @field(finite) speedVar = 50;
  /** Counterclockwise round the emitter. */
  @field(finite) tangentialAccel = 80;
  @field(finite) tangentialAccelVar = 0;
  /** Away from the emitter. */
  @field(finite) radialAccel = 0;
  @field(finite) radialAccelVar = 0;
  /** Turns each new particle to its direction, in place of `startSpin`. */
  @field(flag) rotationIsDir = false;

  // For the RADIUS mode
  @field(finite) startRadius = 0;
  @field(finite) startRadiusVar = 0;
  /** -1 keeps the start radius. */
  @field(finite) endRadius = 0;
  @field(finite) endRadiusVar = 0;
  @field(finite) rotatePerS = 0;
  @field(finite) rotatePerSVar = 0;

  readonly #particles = new Particles();
  /** The time since the start, and the particles that are due. A typed array, so as not to box them. */
  readonly #clock = new Float64Array(2);
  #isEmitting = false;
  #isRunning = false;

  get particleCount(): number {
    return this.#particles.count;
  }

  /** Whether it is emitting. */
  get active(): boolean {
    return this.#isEmitting;
  }

  get stopped(): boolean {
    return !this.#isEmitting;
  }

  isFull(): boolean {
    return this.particleCount >= this.totalParticles;
  }

  /** Removes all particles, and starts to emit again. */
  resetSystem(): void {
    this.#isEmitting = this.#isRunning = true;
    this.#particles.reset();
    this.#clock.fill(0);
    this.markForUpdateRenderData();
  }

  /** Stops emitting. The living particles go on until they die. */
  stopSystem(): void {
    this.#isEmitting = false;
  }

  protected override __preload(): void {
    applyFile(this);
    if (this.playOnLoad) this.resetSystem();
  }

  override lateUpdate(dt: number): void {
    if (!this.#isRunning) return;
    const particles = this.#particles;
    if (dt > MAX_STEP) dt = MAX_STEP;
    if (this.#isEmitting) this.#emit(dt);
    particles.step(dt, this);
    this.markForUpdateRenderData();
    if (this.#isEmitting || particles.count > 0) return;
    this.#isRunning = false;
    if (this.autoRemoveOnFinish) this.node.destroy();
  }

  /** @internal Particles have colours of their own. */
  override get __tint(): Readonly<Color> {
    return Color.WHITE;
  }

  /** @internal Cocos draws them in those colours, until the node has faded away. */
  get __ignoresOpacity(): boolean {
    return isCocosProject();
  }

  /** @internal */
  __editedSince(count: number): boolean {
    return this.spriteFrame?.__editedSince(count) ?? false;
  }

  /** @internal */
  override __build(): Geometry2D {
    const out = scratchGeometry.clear();
    const { spriteFrame: frame, positionType, node } = this;
    const particles = this.#particles;
    if (!frame || particles.count === 0 || frame.width * frame.height === 0) return out;
    const { quad, transform } = particles;
    const { width, height } = frame.rect;
    if (width * height === 0) return out;
    quad[0] = Math.min(1, width / height);
    quad[1] = Math.min(1, height / width);
    for (let corner = 0; corner < 4; corner++) {
      const x = +(corner === 1 || corner === 2);
      quad[2 + 2 * corner] = frame._uAt(x, corner >> 1);
      quad[3 + 2 * corner] = frame._vAt(x, corner >> 1);
    }
    transform.fill(0);
    transform[0] = transform[3] = 1;
    if (positionType === PositionType.RELATIVE && node.parent) {
      const world = worldData(node.parent);
      const at = worldOffset(node.parent);
      for (let axis = 0; axis < 2; axis++) {
        transform[axis] = world[at + axis];
        transform[2 + axis] = world[at + 3 + axis];
        transform[4 + axis] = world[at + 9 + axis];
      }
    }
    out.picture = frame._isPlain ? null : frame.texture._picture;
    out.inWorld = positionType !== PositionType.GROUPED;
    particles.build(out);
    return out;
  }

  #emit(dt: number): void {
    const particles = this.#particles;
    const clock = this.#clock;
    const room = Math.floor(this.totalParticles) - particles.count;
    if (room > 0) clock[1] = Math.min(clock[1] + dt * Math.max(0, this.emissionRate), room);
    if (clock[1] >= 1) this.#findOrigin();
    for (; clock[1] >= 1; clock[1]--) particles.add(this);
    clock[0] += dt;
    if (this.duration !== -1 && clock[0] > this.duration) this.stopSystem();
  }

  #findOrigin(): void {
    const { node, positionType } = this;
    const { origin } = this.#particles;
    origin.fill(0);
    if (positionType === PositionType.GROUPED) return;
    const isFree = positionType === PositionType.FREE;
    const { x, y } = isFree ? node.worldPosition : node.position;
    const { z, w } = isFree ? node.worldRotation : node.rotation;
    origin[0] = x;
    origin[1] = y;
    origin[2] = 2 * Math.atan2(z, w);
  }
}
