import type {
  InstancedMesh,
  Light,
  Material,
  Object3D,
  ShaderMaterial,
  SkinnedMesh,
  Texture,
} from 'three';

type AnyObject = Partial<
  Pick<SkinnedMesh, 'geometry' | 'material' | 'skeleton'> &
    Pick<InstancedMesh, 'isInstancedMesh'> &
    Pick<Light, 'isLight'>
>;

/** Spares a render target's texture, whose only copy is on the GPU. */
export function freeTexture(texture: Texture): void {
  if (!texture.isRenderTargetTexture) texture.dispose();
}

function freeMaterial(material: Material): void {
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
