import type { ProjectFile } from '../files/project-file';
import { otherFileImporter } from './data';
import type { BuiltInAssets, Importer } from './importer';
import { sceneImporters } from './scenes';
import { SUPPORT } from './support';

const IMPORTERS = [...sceneImporters, ...SUPPORT.flatMap((part) => part.importers ?? [])];

export const BUILT_INS = new Map<string, BuiltInAssets[string]>(
  SUPPORT.flatMap((part) => Object.entries(part.builtIns ?? {})),
);

/** Undefined if Copra does not support the kind of asset that the file's `.meta` names. */
export function importerOf(file: ProjectFile): Importer | undefined {
  const kind = file.meta.importer;
  if (kind !== '') return IMPORTERS.find(({ names }) => names.includes(kind));
  const fitting = IMPORTERS.filter(({ extensions }) => extensions.includes(file.extension));
  const byContent = fitting.find((importer) => importer.accepts?.(file));
  return byContent ?? fitting.find((importer) => !importer.accepts) ?? otherFileImporter;
}
