import type { Color, Vec2 } from '@copra/core';
import { withRoom } from '../../components/2d/geometry-2d';
import type { Geometry2D } from '../../components/2d/geometry-2d';

export enum EmitterMode {
  /** Particles fly off, and are accelerated. */
  GRAVITY = 0,
  /** Particles circle the emitter. */
  RADIUS = 1,
}

type Varied =
  | 'life'
  | 'angle'
  | 'speed'
  | 'radialAccel'
  | 'tangentialAccel'
  | 'rotatePerS'
  | `${'start' | 'end'}${'Size' | 'Spin' | 'Radius'}`;

/** The fields of ParticleSystem2D that particles are made from and moved by. */
export interface Emitter
  extends
    Readonly<Record<Varied | `${Varied}Var`, number>>,
    Readonly<Record<`${'start' | 'end'}Color${'' | 'Var'}`, Readonly<Color>>>,
    Readonly<Record<'sourcePos' | 'posVar' | 'gravity', Readonly<Vec2>>> {
  readonly emitterMode: EmitterMode;
  readonly rotationIsDir: boolean;
}

/** A particle's numbers. Each of the `RATES` from `Red` on has its change per second `RATES` later. */
const enum At {
  Life,
  /** Where the emitter was. */
  OriginX,
  OriginY,
  /** From the origin. */
  X,
  Y,
  VelocityX,
  VelocityY,
  Radial,
  Tangential,
  Red,
  Green,
  Blue,
  Alpha,
  Size,
  /** Clockwise, in radians. */
  Spin,
  Angle,
  Radius,
}
const RATES = 8;
const STRIDE = At.Red + 2 * RATES;
const RADIANS = Math.PI / 180;
/** Quads are drawn in steps of this many, so that the draw calls seldom have to be made again. */
const QUAD_STEP = 64;

/** Uniform numbers from -1 to 1, for one new particle. */
const spread = /* @__PURE__ */ new Float64Array(24);

/** The living particles of one system, oldest first. Nothing here allocates per particle. */
export class Particles {
  count = 0;
  /** The emitter's x, y and angle in radians, in the space that the particles live in. */
  readonly origin = new Float64Array(3);
  /** From that space to the geometry's: the x axis, the y axis and the translation. */
  readonly transform = Float64Array.of(1, 0, 0, 1, 0, 0);
  /** The picture's width and height as shares of the size, then u and v of its four corners. */
  readonly quad = new Float64Array(10);
  private data = new Float32Array(0);
  /** A xorshift generator's state. Each call of `Math.random` would allocate its result. */
  private readonly random = Int32Array.of(1);

  /** Removes all particles, and takes a new seed from `Math.random`. */
  reset(): void {
    this.count = 0;
    this.random[0] = (Math.random() * 2 ** 32) | 1;
  }

  add(from: Emitter): void {
    const at = STRIDE * this.count++;
    const data = (this.data = withRoom(this.data, at + STRIDE));
    this.fillSpread();
    const life = Math.max(from.life + from.lifeVar * spread[0], 1e-6);
    const angle = (from.angle + from.angleVar * spread[1]) * RADIANS + this.origin[2];
    const speed = from.speed + from.speedVar * spread[2];
    data[at + At.Life] = life;
    data[at + At.OriginX] = this.origin[0];
    data[at + At.OriginY] = this.origin[1];
    data[at + At.X] = from.sourcePos.x + from.posVar.x * spread[3];
    data[at + At.Y] = from.sourcePos.y + from.posVar.y * spread[4];
    data[at + At.VelocityX] = Math.cos(angle) * speed;
    data[at + At.VelocityY] = Math.sin(angle) * speed;
    data[at + At.Radial] = from.radialAccel + from.radialAccelVar * spread[5];
    data[at + At.Tangential] = from.tangentialAccel + from.tangentialAccelVar * spread[6];

    // The end values are written first, and then turned into rates.
    const end = at + RATES;
    this.setColor(at, from.startColor, from.startColorVar, 16);
    this.setColor(end, from.endColor, from.endColorVar, 20);
    data[at + At.Size] = Math.max(0, from.startSize + from.startSizeVar * spread[7]);
    data[end + At.Size] = Math.max(0, from.endSize + from.endSizeVar * spread[8]);
    if (from.endSize === -1) data[end + At.Size] = data[at + At.Size];
    data[at + At.Spin] = (from.startSpin + from.startSpinVar * spread[9]) * RADIANS;
    data[end + At.Spin] = (from.endSpin + from.endSpinVar * spread[10]) * RADIANS;
    data[at + At.Radius] = from.startRadius + from.startRadiusVar * spread[11];
    data[end + At.Radius] = from.endRadius + from.endRadiusVar * spread[12];
    if (from.endRadius === -1) data[end + At.Radius] = data[at + At.Radius];
    for (let i = at + At.Red; i < end + At.Red; i++)
      data[i + RATES] = (data[i + RATES] - data[i]) / life;
    data[at + At.Angle] = angle;
    data[end + At.Angle] = (from.rotatePerS + from.rotatePerSVar * spread[13]) * RADIANS;
    if (from.rotationIsDir && from.emitterMode === EmitterMode.GRAVITY) data[at + At.Spin] = -angle;
  }

  step(dt: number, { emitterMode, gravity }: Emitter): void {
    const { data } = this;
    const { x: gravityX, y: gravityY } = gravity;
    let to = 0;
    for (let at = 0, end = STRIDE * this.count; at < end; at += STRIDE) {
      if ((data[at + At.Life] -= dt) <= 0) continue;
      if (to !== at) for (let i = 0; i < STRIDE; i++) data[to + i] = data[at + i];
      for (let i = to + At.Red; i < to + At.Red + RATES; i++) data[i] += data[i + RATES] * dt;
      if (emitterMode === EmitterMode.RADIUS) {
        data[to + At.X] = -Math.cos(data[to + At.Angle]) * data[to + At.Radius];
        data[to + At.Y] = -Math.sin(data[to + At.Angle]) * data[to + At.Radius];
      } else {
        const x = data[to + At.X];
        const y = data[to + At.Y];
        const distance = Math.sqrt(x * x + y * y) || 1;
        const radial = data[to + At.Radial] / distance;
        const tangential = data[to + At.Tangential] / distance;
        data[to + At.X] +=
          (data[to + At.VelocityX] += (x * radial - y * tangential + gravityX) * dt) * dt;
        data[to + At.Y] +=
          (data[to + At.VelocityY] += (y * radial + x * tangential + gravityY) * dt) * dt;
      }
      to += STRIDE;
    }
    this.count = to / STRIDE;
  }

  /** Writes a quad for each particle into an empty geometry. */
  build(out: Geometry2D): void {
    const { data, count, quad, transform } = this;
    out.addQuads(Math.ceil(count / QUAD_STEP) * QUAD_STEP);
    const { points, colors } = out;
    for (let i = 0, at = 0; i < count; i++, at += STRIDE) {
      const half = Math.max(0, data[at + At.Size]) / 2;
      const spin = data[at + At.Spin];
      const cos = spin === 0 ? half : Math.cos(spin) * half;
      const sin = spin === 0 ? 0 : Math.sin(spin) * half;
      const centerX = data[at + At.OriginX] + data[at + At.X];
      const centerY = data[at + At.OriginY] + data[at + At.Y];
      let color = 0;
      for (let part = 0; part < 4; part++) {
        color |= Math.min(255, Math.max(0, (data[at + At.Red + part] + 0.5) | 0)) << (8 * part);
      }
      for (let corner = 0, to = 16 * i; corner < 4; corner++, to += 4) {
        const across = corner === 1 || corner === 2 ? quad[0] : -quad[0];
        const up = corner > 1 ? quad[1] : -quad[1];
        const x = centerX + across * cos + up * sin;
        const y = centerY + up * cos - across * sin;
        points[to] = transform[0] * x + transform[2] * y + transform[4];
        points[to + 1] = transform[1] * x + transform[3] * y + transform[5];
        points[to + 2] = quad[2 + 2 * corner];
        points[to + 3] = quad[3 + 2 * corner];
        colors[4 * i + corner] = color;
      }
    }
    // The spare quads shrink to a point.
    for (let i = 16 * count; i < 4 * out.vertexCount; i++) points[i] = points[i & 3];
  }

  private fillSpread(): void {
    const { random } = this;
    for (let i = 0; i < spread.length; i++) {
      random[0] ^= random[0] << 13;
      random[0] ^= random[0] >>> 17;
      random[0] ^= random[0] << 5;
      spread[i] = random[0] / 2 ** 31;
    }
  }

  private setColor(
    at: number,
    color: Readonly<Color>,
    range: Readonly<Color>,
    first: number,
  ): void {
    const { data } = this;
    data[at + At.Red] = color.r + range.r * spread[first];
    data[at + At.Green] = color.g + range.g * spread[first + 1];
    data[at + At.Blue] = color.b + range.b * spread[first + 2];
    data[at + At.Alpha] = color.a + range.a * spread[first + 3];
    for (let i = at + At.Red; i <= at + At.Alpha; i++)
      data[i] = Math.min(255, Math.max(0, data[i]));
  }
}
