import type { Prefab } from '@copra/core';
import { loadFromUrl } from '@copra/core/internal';

/**
 * Loads a glTF or GLB model as a prefab for `instantiate`. Its root is named after the file, and
 * holds the nodes of the file's default scene. If the model has skins or animations, the root has
 * a `SkeletalAnimation` or an `Animation`. In Node, `url` may also be a file's path.
 *
 * @param onProgress Gets the bytes so far and in all. `total` grows as the model's other files are
 * found, and is 0 while a server does not say.
 * @returns A promise that is rejected with an error that names the URL and the cause.
 */
export function loadModel(
  url: string,
  onProgress?: (loaded: number, total: number) => void,
): Promise<Prefab> {
  return loadFromUrl('model', url, async () => {
    const { loadPrefab } = await import('./gltf/load-prefab');
    return loadPrefab(url, onProgress);
  });
}
