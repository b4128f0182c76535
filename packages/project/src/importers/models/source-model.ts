import type { ModelData, ModelMaterial } from '@copra/core/internal';
import { isOlderThan } from '../../files/meta';
import type { ImportContext, Meta, SourceFile } from '../importer';
import type { SubAssets } from './sub-assets';

export interface SourceMaterial extends ModelMaterial {
  /** An FBX material's own values, for Creator's smart material conversion. */
  phong?: {
    diffuse: number[];
    diffuseFactor: number;
    shininess: number;
    specular: number;
    reflection: number;
    isFromBlender: boolean;
  };
}

/** What a glTF or FBX file holds. */
export interface SourceModel extends ModelData {
  materials: SourceMaterial[];
}

/** What each step of a model's import works with. */
export interface ModelImport {
  file: SourceFile;
  context: ImportContext;
  model: SourceModel;
  subAssets: SubAssets;
  /** Creator converts FBX to glTF first, so the indices in the `.meta` are not the file's own. */
  isConverted: boolean;
}

/** Whether Creator converted an FBX file with FBX2glTF, and not with its current converter. */
export const isLegacyFbx = (meta: Meta): boolean =>
  meta.userData.legacyFbxImporter === true || isOlderThan(meta, '2.0.0');
