import type { Problem } from '../importers/importer';
import { compileScripts } from './compile-scripts';
import type { ScriptProject } from './import-resolver';
import { findEngineUse } from './engine-use';
import type { EngineUse } from './engine-use';

/**
 * A problem for each name that a file uses and `cc` does not export.
 *
 * @param exportedNames If these list members of a namespace, as `gfx.Format`, it has no others.
 */
export function lackingNames(use: EngineUse, exportedNames: Iterable<string>): Problem[] {
  const known = new Set([...exportedNames, ...use.assigned]);
  const listed = new Set([...known].flatMap((name) => /^(\w+)\./.exec(name)?.[1] ?? []));
  return use.names
    .filter(
      ({ name, member }) => !known.has(member && listed.has(name) ? `${name}.${member}` : name),
    )
    .map(({ file, line, name, member }) => ({
      kind: 'unsupported',
      file,
      ...(line && { where: `line ${line}` }),
      cause: `The script uses ${member ? `${name}.${member}` : name}, which Copra lacks.`,
      effect: 'The script loads, and fails where it calls or creates it.',
    }));
}

/**
 * Finds syntax errors, missing imports and names that Copra lacks. It runs no script.
 *
 * @param exportedNames What `cc` exports.
 */
export async function checkScripts(
  project: ScriptProject,
  exportedNames: Iterable<string>,
): Promise<Problem[]> {
  const compiled = await compileScripts(project);
  return [...compiled.problems, ...lackingNames(findEngineUse(compiled), exportedNames)];
}
