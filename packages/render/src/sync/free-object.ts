import type {
  InstancedMesh,
  Light,
  Material,
  Object3D,
  ShaderMaterial,
  SkinnedMesh,
  Texture,
} from 'three';
import { renderState } from '../render-system';

type AnyObject = Partial<
  Pick<SkinnedMesh, 'geometry' | 'material' | 'skeleton'> &
    Pick<InstancedMesh, 'isInstancedMesh'> &
    Pick<Light, 'isLight'>
>;

/** Spares a render target's texture, whose only copy is on the GPU. */
export function freeTexture(texture: Texture): void {
  if (!texture.isRenderTargetTexture) texture.dispose();
}

let lookupTable: Texture | undefined;

/** three uploads one table for all lit materials, which can be found only through one of them. */
export function findLookupTable(material: Material): void {
  const compiled = renderState().renderer?.properties.get(material) as
    Partial<ShaderMaterial> | undefined;
  lookupTable ??= compiled?.uniforms?.dfgLUT?.value as Texture | undefined;
}

/** Frees that table, until something lit is next drawn. */
export function freeLookupTable(): void {
  lookupTable?.dispose();
}

function freeMaterial(material: Material): void {
  findLookupTable(material);
  const { uniforms = {} } = material as Partial<ShaderMaterial>;
  const values = [
    Object.values(material),
    Object.values(uniforms).map((each): unknown => each.value),
  ];
  for (const value of values.flat() as (Texture | null)[]) {
    if (value?.isTexture) freeTexture(value);
  }
  material.dispose();
}

/** Frees the GPU memory of an object and its descendants. three uploads again what is still used. */
export function freeObject(root: Object3D): void {
  root.traverse((object) => {
    const { geometry, material, skeleton, isInstancedMesh, isLight } = object as AnyObject;
    geometry?.dispose();
    skeleton?.dispose();
    [material ?? []].flat().forEach(freeMaterial);
    if (isInstancedMesh || isLight) (object as InstancedMesh | Light).dispose();
  });
}
