import { SUPPORT } from './support';

const CORE_FIELDS: Record<string, readonly string[]> = {
  'cc.Camera': ['_depth', '_stencil', '_screenScale', '_cameraType', '_trackingType'],
  'cc.Canvas': ['_priority', '_targetTexture', '_clearFlag', '_color', '_renderMode'],
  'cc.UITransform': ['_priority'],
};

/** The saved fields of a class, without those of its base classes, that Copra has no use for. */
export function ignoredFieldsOf(type: string): string[] {
  const lists = [CORE_FIELDS, ...SUPPORT.map((part) => part.ignoredFields ?? {})];
  return lists.flatMap((list) => (Object.hasOwn(list, type) ? list[type] : []));
}
