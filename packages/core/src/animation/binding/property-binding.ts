import { reportError } from '../../base/errors';
import { Color, Quat, Size, ValueType, Vec2, Vec3, Vec4 } from '../../math';
import { CCObject } from '../../object/cc-object';
import { DESTROYED } from '../../object/flags';
import type { Node } from '../../scene/node/node';
import { sampleObject } from '../curves/object-curve';
import { sampleQuat } from '../curves/quat-curve';
import { sampleReal } from '../curves/real-curve';
import type { RealCurve } from '../curves/real-curve';
import { describePath } from '../tracks/track-path';
import { ColorTrack, ObjectTrack, QuatTrack, RealTrack, SizeTrack } from '../tracks/tracks';
import type { Track, VectorTrack } from '../tracks/tracks';
import type { IValueProxy } from '../tracks/uniform-proxy';
import type { Binding } from './pose';

type Fields = Record<string | number, unknown>;

type Value = Color | Size | Vec2 | Vec3 | Vec4;

const numbers = /* @__PURE__ */ new Float64Array(4);
const bytes = /* @__PURE__ */ new Uint8ClampedArray(4);

/** Reads and writes what a track's path names. Undefined if the path leads nowhere. */
function accessOf({ path, proxy }: Track, root: Node): IValueProxy | undefined {
  if (proxy) {
    const target = path.trace(root);
    return target === null ? undefined : proxy.forTarget(target);
  }
  const key = path._paths.at(-1);
  const holder = path.trace(root, 0, path.length - 1) as Fields | null;
  if (typeof key === 'object' || key === undefined) return undefined;
  if (typeof holder !== 'object' || holder === null) return undefined;
  const outerKey = path._paths.at(-2);
  if (!(holder instanceof ValueType) || typeof outerKey !== 'string') {
    return { get: () => holder[key], set: (value: unknown) => void (holder[key] = value) };
  }
  // A part of a value, such as `color.a`, has an effect only if the whole value is assigned.
  const outer = path.trace(root, 0, path.length - 2) as Record<string, ValueType>;
  const whole = holder.clone();
  return {
    set(value: unknown) {
      whole.set(outer[outerKey]);
      Reflect.set(whole, key, value);
      outer[outerKey] = whole;
    },
  };
}

/** The object that takes a track's numbers. */
function valueFor(track: Track, present: unknown): Value {
  if (track instanceof ColorTrack) return new Color();
  if (track instanceof SizeTrack) return new Size();
  // The property's own class counts, so that a track with two channels fits a Vec3.
  const types = [Vec2, Vec3, Vec4];
  const fitting = types.find((type) => present instanceof type);
  return new (fitting ?? types[(track as VectorTrack).componentsCount - 2])();
}

// Members are named in these two, because V8 allocates for a number under a computed key.
function readNumbers(value: Value): void {
  const { x, y, z, w, r, g, b, a, width, height } = value as unknown as Record<string, number>;
  numbers[0] = width ?? r ?? x;
  numbers[1] = height ?? g ?? y;
  numbers[2] = b ?? z ?? 0;
  numbers[3] = a ?? w ?? 0;
}

function writeNumbers(value: Value): void {
  if (value instanceof Color) {
    bytes.set(numbers);
    value.set(bytes[0], bytes[1], bytes[2], bytes[3]);
  } else if (value instanceof Size) {
    value.width = numbers[0];
    value.height = numbers[1];
  } else {
    value.x = numbers[0];
    value.y = numbers[1];
    if (!(value instanceof Vec2)) value.z = numbers[2];
    if (value instanceof Vec4) value.w = numbers[3];
  }
}

/** Makes the function that gives a track's value at the cursor's time. It reuses one object. */
function samplerOf(track: Track, access: IValueProxy): () => unknown {
  if (track instanceof ObjectTrack) return () => sampleObject<unknown>(track.channel.curve);
  if (track instanceof RealTrack) {
    return () => {
      sampleReal(track.channel.curve, numbers, 0);
      return numbers[0];
    };
  }
  if (track instanceof QuatTrack) {
    const rotation = new Quat();
    return () => {
      sampleQuat(track.channel.curve, numbers, 0);
      return Quat.fromArray(rotation, numbers);
    };
  }
  const value = valueFor(track, access.get?.());
  const count = value instanceof Vec3 ? 3 : value instanceof Vec2 || value instanceof Size ? 2 : 4;
  const curves = [...track.channels()]
    .slice(0, (track as Partial<VectorTrack>).componentsCount)
    .map(({ curve }) => curve as RealCurve);
  return () => {
    let isWhole = curves.length >= count;
    for (let i = 0; isWhole && i < count; i++) isWhole = curves[i]._times.length > 0;
    if (!isWhole) readNumbers((access.get?.() as Value | undefined) ?? value);
    for (let i = 0; i < curves.length; i++) sampleReal(curves[i], numbers, i);
    writeNumbers(value);
    return value;
  };
}

/** Binds a track to any property or proxy, if the track's path leads to one. */
export function bindProperty(track: Track, root: Node): Binding | undefined {
  const access = accessOf(track, root);
  if (!access) return undefined;
  const sample = samplerOf(track, access);
  let owner: CCObject = root;
  for (
    let end = 1;
    end <= track.path.length && typeof track.path._paths[end - 1] === 'object';
    end++
  ) {
    const found = track.path.trace(root, 0, end);
    if (found instanceof CCObject) owner = found;
  }
  let hasFailed = false;
  return {
    apply() {
      if (owner._objFlags & DESTROYED) return;
      try {
        access.set(sample());
      } catch (error) {
        if (!hasFailed) reportError(error, root, `The track of ${describePath(track.path)}`);
        hasFailed = true;
      }
    },
  };
}
