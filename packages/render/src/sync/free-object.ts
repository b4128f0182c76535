import type { InstancedMesh, Light, Material, Mesh, Object3D, Texture } from 'three';

/** Spares a render target's texture, whose only copy is on the GPU. */
export function freeTexture(texture: Texture): void {
  if (!texture.isRenderTargetTexture) texture.dispose();
}

function freeMaterial(material: Material): void {
  for (const value of Object.values(material) as (Texture | null)[]) {
    if (value?.isTexture) freeTexture(value);
  }
  material.dispose();
}

/** Frees the GPU memory of an object and its descendants. three uploads again what is still used. */
export function freeObject(root: Object3D): void {
  root.traverse((object) => {
    const { geometry, material, isInstancedMesh, isLight } = object as Partial<
      Mesh & Pick<InstancedMesh, 'isInstancedMesh'> & Pick<Light, 'isLight'>
    >;
    geometry?.dispose();
    [material ?? []].flat().forEach(freeMaterial);
    if (isInstancedMesh || isLight) (object as InstancedMesh | Light).dispose();
  });
}
