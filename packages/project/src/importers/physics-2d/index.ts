import type { ImportSupport } from '../importer';

export const physics2DSupport: ImportSupport = {
  // Both are settings of the editor's collider tool.
  ignoredFields: { 'cc.Collider2D': ['editing'], 'cc.PolygonCollider2D': ['threshold'] },
};
