import type { IUniform, ShaderMaterial } from 'three';
import type { Pass } from '../../assets/pass';
import { writeUniforms } from '../../effects/effect-inputs';
import { Surface } from './surface';

/** A surface whose shader has a uniform for each of the pass's properties. */
export abstract class ShaderSurface extends Surface {
  abstract override readonly three: ShaderMaterial;
  protected readonly uniforms: Record<string, IUniform> = {
    ...this.context.scene.uniforms,
    jointTexture: this.context.joints.uniform,
  };
  private readonly arrays: Record<string, Float32Array> = {};
  /** The uniforms that hold one number, which three takes outside an array. */
  private readonly scalars: string[] = [];
  /** Each slot's uniform, and the name of the texture that it shows while the slot is empty. */
  private readonly samplers: [uniform: IUniform, standard: string][] = [];
  private pass!: Pass;

  protected declareNumbers(uniform: string, length: number): void {
    this.uniforms[uniform] = { value: (this.arrays[uniform] = new Float32Array(length)) };
    if (length === 1) this.scalars.push(uniform);
  }

  protected declareTexture(name: string, uniform: string, standard: string): void {
    this.slots.push({ name, decodes: false, texture: null });
    this.samplers.push([(this.uniforms[uniform] = { value: null }), standard]);
  }

  protected readNumbers(pass: Pass): void {
    this.pass = pass;
    writeUniforms(pass._info, this.setValueOf, this.arrays);
    for (let i = 0; i < this.scalars.length; i++) {
      this.uniforms[this.scalars[i]].value = this.arrays[this.scalars[i]][0];
    }
  }

  protected bindTextures(): void {
    this.samplers.forEach(([uniform, standard], i) => {
      uniform.value = this.slots[i].texture?.three ?? this.context.scene.plainTexture(standard);
    });
  }

  private readonly setValueOf = (name: string): unknown =>
    Object.hasOwn(this.pass._values, name) ? this.pass._values[name] : undefined;
}
