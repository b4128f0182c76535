import { refuse } from '../base/strictness';
import { clamp, EPSILON, lerp, near, repeat } from './scalar';
import type { IColorLike, IVec4Like, NumberArray } from './types';
import { ValueType } from './value-type';
import { Vec4 } from './vec4';

const HEX = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

function put<Out extends IColorLike>(out: Out, r: number, g: number, b: number, a: number): Out {
  out.r = r;
  out.g = g;
  out.b = b;
  out.a = a;
  return out;
}

/** Clamps, and rounds a half to the even side. */
const rounding = /* @__PURE__ */ new Uint8ClampedArray(1);

function toByte(value: number): number {
  rounding[0] = value;
  return rounding[0];
}

/** Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa` as 0xRRGGBBAA. */
function parseHex(text: string): number {
  const digits = HEX.exec(text.trim())?.[1];
  if (!digits) {
    refuse(new RangeError(`Color needs hex digits such as '#ff8000', but got '${text}'.`));
    return 0xff;
  }
  return parseInt((digits.length < 6 ? digits.replace(/./g, '$&$&') : digits).padEnd(8, 'f'), 16);
}

/**
 * An sRGB colour with alpha. Each channel is a whole number from 0 to 255, and is rounded and
 * clamped when assigned. Static functions write to `out`, which may be an input, and return it.
 */
export class Color extends ValueType {
  static readonly WHITE = Object.freeze(new Color(255, 255, 255));
  static readonly GRAY = Object.freeze(new Color(127, 127, 127));
  static readonly BLACK = Object.freeze(new Color(0, 0, 0));
  static readonly TRANSPARENT = Object.freeze(new Color(0, 0, 0, 0));
  static readonly RED = Object.freeze(new Color(255, 0, 0));
  static readonly GREEN = Object.freeze(new Color(0, 255, 0));
  static readonly BLUE = Object.freeze(new Color(0, 0, 255));
  static readonly CYAN = Object.freeze(new Color(0, 255, 255));
  static readonly MAGENTA = Object.freeze(new Color(255, 0, 255));
  static readonly YELLOW = Object.freeze(new Color(255, 255, 0));

  /** Makes a Color with the channels of `a`. */
  static clone(a: IColorLike): Color {
    return new Color(a);
  }

  /** `out = a` */
  static copy<Out extends IColorLike>(out: Out, a: IColorLike): Out {
    return put(out, a.r, a.g, a.b, a.a);
  }

  /** Sets each channel. */
  static set<Out extends IColorLike>(out: Out, r: number, g: number, b: number, a: number): Out {
    return put(out, r, g, b, a);
  }

  /** The channels as fractions from 0 to 1. */
  static toVec4(color: IColorLike, out = new Vec4()): Vec4 {
    return Vec4.fromColor(out, color).divide4f(255, 255, 255, 255);
  }

  /** The colour for fractions from 0 to 1. */
  static fromVec4(v: IVec4Like, out = new Color()): Color {
    return put(out, v.x * 255, v.y * 255, v.z * 255, v.w * 255);
  }

  /**
   * Reads 3, 4, 6 or 8 hex digits with an optional `#`, or a number: 0xRRGGBB, or 0xRRGGBBAA if it
   * is larger than that. Alpha is 255 unless given.
   *
   * @throws If the string is anything else.
   */
  static fromHEX<Out extends IColorLike>(out: Out, hex: string | number): Out {
    const value = typeof hex === 'string' ? parseHex(hex) : hex > 0xffffff ? hex : (hex << 8) | 255;
    return put(out, value >>> 24, (value >> 16) & 255, (value >> 8) & 255, value & 255);
  }

  /** Adds channel by channel. */
  static add<Out extends IColorLike>(out: Out, a: IColorLike, b: IColorLike): Out {
    return put(out, a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
  }

  /** Subtracts channel by channel. */
  static subtract<Out extends IColorLike>(out: Out, a: IColorLike, b: IColorLike): Out {
    return put(out, a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a);
  }

  /** Multiplies the channels as they are. To tint one colour with another, use the method. */
  static multiply<Out extends IColorLike>(out: Out, a: IColorLike, b: IColorLike): Out {
    return put(out, a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
  }

  /** Divides the channels as they are. */
  static divide<Out extends IColorLike>(out: Out, a: IColorLike, b: IColorLike): Out {
    return put(out, a.r / b.r, a.g / b.g, a.b / b.b, a.a / b.a);
  }

  /** Scales each channel, alpha too. */
  static scale<Out extends IColorLike>(out: Out, a: IColorLike, scale: number): Out {
    return put(out, a.r * scale, a.g * scale, a.b * scale, a.a * scale);
  }

  /** Interpolates each channel linearly. */
  static lerp<Out extends IColorLike>(out: Out, a: IColorLike, b: IColorLike, t: number): Out {
    return put(out, lerp(a.r, b.r, t), lerp(a.g, b.g, t), lerp(a.b, b.b, t), lerp(a.a, b.a, t));
  }

  /** Writes fractions from 0 to 1. A plain object with an alpha up to 1 already holds fractions. */
  static toArray<Out extends NumberArray>(out: Out, color: IColorLike, offset = 0): Out {
    const full = color instanceof Color || color.a > 1 ? 255 : 1;
    return Vec4.toArray(
      out,
      Vec4.fromColor(fractions, color).divide4f(full, full, full, full),
      offset,
    );
  }

  /** Reads fractions from 0 to 1. The array comes first here. */
  static fromArray<Out extends IColorLike>(array: ArrayLike<number>, out: Out, offset = 0): Out {
    const { x, y, z, w } = Vec4.fromArray(fractions, array, offset).multiplyScalar(255);
    return put(out, x, y, z, w);
  }

  /** Reads 0xAABBGGRR. */
  static fromUint32<Out extends IColorLike>(out: Out, value: number): Out {
    return put(out, value & 255, (value >> 8) & 255, (value >> 16) & 255, value >>> 24);
  }

  /** Packs as 0xAABBGGRR, the order of RGBA bytes in memory. */
  static toUint32({ r, g, b, a }: IColorLike): number {
    return ((a << 24) | (b << 16) | (g << 8) | r) >>> 0;
  }

  /** Packs as 0xRRGGBBAA. */
  static hex({ r, g, b, a }: IColorLike): number {
    return ((r << 24) | (g << 16) | (b << 8) | a) >>> 0;
  }

  /** Compares exactly. */
  static strictEquals(a: IColorLike, b: IColorLike): boolean {
    return a.r === b.r && a.g === b.g && a.b === b.b && a.a === b.a;
  }

  /** Compares within a tolerance that grows with the channels. */
  static equals(a: IColorLike, b: IColorLike, epsilon = EPSILON): boolean {
    return (
      near(a.r, b.r, epsilon) &&
      near(a.g, b.g, epsilon) &&
      near(a.b, b.b, epsilon) &&
      near(a.a, b.a, epsilon)
    );
  }

  /** @internal */
  _r = 0;
  /** @internal */
  _g = 0;
  /** @internal */
  _b = 0;
  /** @internal */
  _a = 255;

  /** Copies a colour or reads a hex string. `alpha`, from 0 to 255, replaces its alpha. */
  constructor(color: IColorLike | string, alpha?: number);
  constructor(r?: number, g?: number, b?: number, a?: number);
  constructor(r?: number | IColorLike | string, g?: number, b?: number, a?: number) {
    super();
    if (typeof r === 'string') this.fromHEX(r);
    else this.set(r as number, g, b, a);
    if (r && typeof r !== 'number' && g !== undefined) this.a = g;
  }

  /** Red, from 0 to 255. */
  get r(): number {
    return this._r;
  }
  set r(value: number) {
    this._r = toByte(value);
  }

  /** Green, from 0 to 255. */
  get g(): number {
    return this._g;
  }
  set g(value: number) {
    this._g = toByte(value);
  }

  /** Blue, from 0 to 255. */
  get b(): number {
    return this._b;
  }
  set b(value: number) {
    this._b = toByte(value);
  }

  /** Alpha, from 0 (clear) to 255 (opaque). */
  get a(): number {
    return this._a;
  }
  set a(value: number) {
    this._a = toByte(value);
  }

  /** Red, from 0 to 1. */
  get x(): number {
    return this._r / 255;
  }
  set x(value: number) {
    this.r = value * 255;
  }

  /** Green, from 0 to 1. */
  get y(): number {
    return this._g / 255;
  }
  set y(value: number) {
    this.g = value * 255;
  }

  /** Blue, from 0 to 1. */
  get z(): number {
    return this._b / 255;
  }
  set z(value: number) {
    this.b = value * 255;
  }

  /** Alpha, from 0 to 1. */
  get w(): number {
    return this._a / 255;
  }
  set w(value: number) {
    this.a = value * 255;
  }

  /** Makes an independent copy. */
  clone(): Color {
    return new Color(this);
  }

  /** Copies another colour, or sets the channels. One that is left out is that of BLACK. */
  set(other: IColorLike): Color;
  set(r?: number, g?: number, b?: number, a?: number): Color;
  set(r?: number | IColorLike, g?: number, b?: number, a?: number): Color {
    return r && typeof r === 'object'
      ? put(this, r.r, r.g, r.b, r.a ?? 255)
      : put(this, r ?? 0, g ?? 0, b ?? 0, a ?? 255);
  }

  /** Compares exactly. */
  equals(other: IColorLike): boolean {
    if (!(other instanceof Color)) return !!other && Color.strictEquals(this, other);
    return (
      this._r === other._r && this._g === other._g && this._b === other._b && this._a === other._a
    );
  }

  /** Changes this colour linearly towards `to`. */
  lerp(to: IColorLike, ratio: number): Color {
    return Color.lerp(this, this, to, ratio);
  }

  /** Tints this colour: white changes nothing, and black gives black. */
  multiply({ r, g, b, a }: IColorLike): Color {
    return put(this, this.x * r, this.y * g, this.z * b, this.w * a);
  }

  /** The numbers as text, for logs. */
  toString(): string {
    return `rgba(${this.r}, ${this.g}, ${this.b}, ${this.a})`;
  }

  /** The colour as CSS writes it. */
  toCSS(format: 'rgba' | 'rgb' | '#rrggbb' | '#rrggbbaa' = 'rgba'): string {
    const rgb = `${this.r},${this.g},${this.b}`;
    if (format === 'rgba') return `rgba(${rgb},${this.w.toFixed(2)})`;
    return format === 'rgb' ? `rgb(${rgb})` : `#${this.toHEX(format)}`;
  }

  /** Reads a string or a number, as the static `fromHEX` does. */
  fromHEX(hex: string | number): Color {
    return Color.fromHEX(this, hex);
  }

  /** Lower-case hex digits, without the `#`. */
  toHEX(format: '#rgb' | '#rrggbb' | '#rrggbbaa' = '#rrggbb'): string {
    const digits = Color.hex(this).toString(16).padStart(8, '0');
    return format === '#rgb'
      ? digits[0] + digits[2] + digits[4]
      : digits.slice(0, format.length - 1);
  }

  /** Packs as 0xBBGGRR. */
  toRGBValue(): number {
    return Color.toUint32(this) & 0xffffff;
  }

  /** Sets hue, saturation and value, each from 0 to 1, and keeps alpha. */
  fromHSV(h: number, s: number, v: number): Color {
    return put(
      this,
      hsvChannel(h, s, v),
      hsvChannel(h - 1 / 3, s, v),
      hsvChannel(h + 1 / 3, s, v),
      this.a,
    );
  }

  /** Hue, saturation and value, each from 0 to 1, in a new object. */
  toHSV(): { h: number; s: number; v: number } {
    const { r, g, b } = this;
    const max = Math.max(r, g, b);
    const range = max - Math.min(r, g, b);
    if (!range) return { h: 0, s: 0, v: max / 255 };
    const sixths =
      max === r ? (g - b) / range : max === g ? 2 + (b - r) / range : 4 + (r - g) / range;
    return { h: repeat(sixths / 6, 1), s: range / max, v: max / 255 };
  }

  /** The names of the parts that a tween changes. */
  getModifiableProperties(): string[] {
    return ['r', 'g', 'b', 'a'];
  }
}

const fractions = /* @__PURE__ */ new Vec4();

/** The level of a channel whose own hue lies `hue` turns away. */
function hsvChannel(hue: number, saturation: number, value: number): number {
  const strength = clamp(Math.abs(repeat(hue, 1) * 6 - 3) - 1, 0, 1);
  return lerp(1, strength, saturation) * value * 255;
}

/** Short for `new Color`. */
export function color(color: IColorLike | string, alpha?: number): Color;
export function color(r?: number, g?: number, b?: number, a?: number): Color;
export function color(r?: number | IColorLike | string, g?: number, b?: number, a?: number): Color {
  return new Color(r as number, g, b, a);
}
