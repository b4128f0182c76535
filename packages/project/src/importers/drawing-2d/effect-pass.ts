// Reads the states and the properties of an effect's pass from its YAML.
import type { EffectProperty, PassStates } from '@copra/core/internal';
import { asArray, asObject, isObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';

const BLEND_FACTORS =
  `zero one src_alpha dst_alpha one_minus_src_alpha one_minus_dst_alpha src_color
  dst_color one_minus_src_color one_minus_dst_color src_alpha_saturate`.split(/\s+/);

/** For each state that is an enum, its members in the order of their numbers. */
const ENUMS: Record<string, string[] | undefined> = {
  cullMode: ['none', 'front', 'back'],
  depthFunc: 'never less equal less_equal greater not_equal greater_equal always'.split(' '),
  blendEq: ['add', 'sub', 'rev_sub', 'min', 'max'],
  blendSrc: BLEND_FACTORS,
  blendDst: BLEND_FACTORS,
  blendSrcAlpha: BLEND_FACTORS,
  blendDstAlpha: BLEND_FACTORS,
};
const FLAGS = ['blend', 'depthTest', 'depthWrite'];
const PRIORITIES: Record<string, number | undefined> = { min: 0, default: 128, max: 255 };

function readGroup(group: unknown): Fields {
  const states: Fields = {};
  for (const [key, value] of Object.entries(asObject(group))) {
    const members = Object.hasOwn(ENUMS, key) ? ENUMS[key] : undefined;
    const index = typeof value === 'number' ? value : members?.indexOf(String(value).toLowerCase());
    if (FLAGS.includes(key)) states[key] = Boolean(value);
    else if (members?.[index as number]) states[key] = index;
  }
  return states;
}

export function readStates(pass: Fields): PassStates {
  // A number, or a sum such as `max - 10`.
  const terms = String((pass.priority as string | undefined) ?? 'default').replaceAll(' ', '');
  const [, base, offset] = /^([a-z]*)([+-]?\d+)?$/.exec(terms) ?? [];
  return {
    priority: (base === '' ? 0 : (PRIORITIES[base] ?? 128)) + Number(offset ?? 0),
    rasterizerState: readGroup(pass.rasterizerState),
    depthStencilState: readGroup(pass.depthStencilState),
    blendState: { targets: asArray(asObject(pass.blendState).targets).map(readGroup) },
  };
}

function zerosOf(type: string, count: number): number[] | string {
  if (type.startsWith('sampler')) return 'default';
  const side = Number(/\d$/.exec(type)?.[0] ?? 1);
  return new Array<number>(count * (type.startsWith('mat') ? side * side : side)).fill(0);
}

/** Each uniform can also be set under its own name, so it is a property too. */
export function readProperties(
  declared: unknown,
  uniforms: Map<string, { type: string; count: number }>,
): Record<string, EffectProperty> {
  const whole = new Map<string, EffectProperty>();
  for (const [uniform, { type, count }] of uniforms) {
    whole.set(uniform, { uniform, offset: 0, value: zerosOf(type, count), linear: false });
  }
  const named = new Map<string, EffectProperty>();
  for (const [name, info] of Object.entries(asObject(declared))) {
    if (name === '__metadata__') continue;
    const { value: given, target, linear } = isObject(info) ? info : ({ value: info } as Fields);
    const [uniform, parts] = (typeof target === 'string' ? target : name).split('.');
    const offset = parts ? Math.max('xyzw'.indexOf(parts[0]), 'rgba'.indexOf(parts[0]), 0) : 0;
    // A property without a value, such as a second name for a uniform, keeps the default so far.
    let value = whole.get(uniform)?.value ?? (typeof given === 'string' ? given : null);
    if (typeof value === 'string') value = valueOr(given, value);
    else {
      const numbers = [given ?? []].flat(2).map((each) => Number(each) || 0);
      const old = value?.slice(offset, parts ? offset + parts.length : undefined) ?? numbers;
      value = old.map((each, i) => numbers[i] ?? each);
    }
    const property = { uniform, offset, value, linear: linear === true };
    named.set(name, property);
    const own = whole.get(uniform);
    if (!own || given === undefined) continue;
    if (!parts) Object.assign(own, property);
    else if (Array.isArray(own.value))
      own.value = own.value.map((old, i) => (value[i - offset] as number) ?? old);
  }
  return Object.fromEntries([...whole, ...named]);
}
