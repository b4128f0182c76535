import type { SavedTree } from '@copra/core/internal';
import { asObject, valueOr } from '../../files/json';
import { SavedObjects } from './saved-objects';

/** The saved size of a scene's first Canvas, which is the design resolution in the editor. */
export function canvasSizeOf({
  objects,
}: SavedTree): { width: number; height: number } | undefined {
  const saved = new SavedObjects(objects, 0);
  for (const node of objects) {
    const components = saved.list(node._components);
    if (!components.some(({ __type__ }) => __type__ === 'cc.Canvas')) continue;
    const transform = components.find(({ __type__ }) => __type__ === 'cc.UITransform');
    const size = asObject(transform?._contentSize);
    const [width, height] = [size.width, size.height].map((n) => Math.round(valueOr(n, 0)));
    if (width > 0 && height > 0) return { width, height };
  }
  return undefined;
}
