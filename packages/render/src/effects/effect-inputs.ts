// What a material gives to the program of its effect, in 2D and in 3D.
import type { EffectPass } from '@copra/core/internal';

const PARTS = ['x', 'y', 'z', 'w'] as const;

/** The lines that go before both of a pass's shaders. */
export function defineLines(pass: EffectPass, overrides: Record<string, unknown>): string {
  return Object.entries(pass.defines)
    .map(([name, standard]) => {
      const value = overrides[name] ?? standard;
      const isWord = typeof value === 'string' && /^\w+$/.test(value);
      return `#define ${name} ${isWord ? value : Number(value) || 0}\n`;
    })
    .join('');
}

/** How many numbers a uniform of a GLSL type holds. A sampler holds none. */
export function lengthOfType(type: string): number {
  const side = Number(/\d$/.exec(type)?.[0] ?? 1);
  return type.startsWith('sampler') ? 0 : type.startsWith('mat') ? side * side : side;
}

/** One number of a property's value: a number, an array, a Color, a vector, a Size or a matrix. */
function partOf(value: unknown, index: number): unknown {
  if (typeof value !== 'object' || value === null) return index === 0 ? Number(value) : undefined;
  const parts = value as Record<string, unknown>;
  if ('m00' in parts) return parts[`m${String(index).padStart(2, '0')}`];
  return parts[index] ?? parts[PARTS[index]];
}

/**
 * Writes a pass's numeric properties into the arrays of their uniforms.
 *
 * @param valueOf The material's value for a property, or undefined for the effect's default.
 */
export function writeUniforms(
  { properties }: EffectPass,
  valueOf: (name: string) => unknown,
  uniforms: Record<string, Float32Array | undefined>,
): void {
  // Defaults go first, because a property may set a part of another one's uniform.
  for (let round = 0; round < 2; round++) {
    for (const name in properties) {
      const { uniform, offset, value: standard, linear } = properties[name];
      const out = uniforms[uniform];
      const value = round === 0 ? standard : valueOf(name);
      if (!out || typeof standard === 'string' || value === undefined || value === null) continue;
      for (let i = 0; i < standard.length; i++) {
        const part = partOf(value, i) as number;
        if (Number.isFinite(part)) out[offset + i] = linear && i < 3 ? part * part : part;
      }
    }
  }
}
