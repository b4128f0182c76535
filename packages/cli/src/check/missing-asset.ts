import { hasPlaceholder } from '@copra/cc/internal';
import type { ImportedProject, Problem } from '@copra/project';

/**
 * The problem of a reference, if its asset cannot be loaded.
 *
 * @param owner What holds the reference, such as `Sprite.spriteFrame`.
 */
export function missingAsset(
  { manifest, leftOut, problems }: ImportedProject,
  owner: string,
  uuid: string,
): Omit<Problem, 'file'> | undefined {
  if (Object.hasOwn(manifest.assets, uuid)) return undefined;
  const effect = 'The reference is null.';
  const parent = uuid.split('@')[0];
  const { type = '', source } = manifest.assets[parent] ?? {};
  const path = hasPlaceholder(type) ? source : Object.hasOwn(leftOut, parent) && leftOut[parent];
  if (path) {
    const { kind = 'unsupported' } = problems.find(({ file }) => file === path) ?? {};
    const state = kind === 'broken' ? 'is broken' : 'Copra does not support';
    return { kind, cause: `${owner} refers to ${path}, which ${state}.`, effect };
  }
  const cause = Object.hasOwn(manifest.assets, parent)
    ? `${owner} refers to ${uuid}, which is no longer a part of ${manifest.assets[parent].source}.`
    : `${owner} refers to the asset ${uuid}, which is not in the project.`;
  return { kind: 'broken', cause, effect };
}
