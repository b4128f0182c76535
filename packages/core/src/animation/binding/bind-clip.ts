import { pathOf } from '../../base/errors';
import { warnOnce } from '../../base/log';
import { Node } from '../../scene/node/node';
import type { AnimationClip } from '../animation-clip';
import { describePath } from '../tracks/track-path';
import type { Binding } from './pose';
import type { PoseMixer } from './pose-mixer';
import { bindProperty } from './property-binding';
import { TransformBinding } from './transform-binding';

export interface BoundClip {
  readonly bindings: Binding[];
  /** The warning about tracks whose targets are missing. It waits until the clip is first used. */
  warn: (() => void) | null;
}

/** Finds the target of each of a clip's tracks, starting at `root`. */
export function bindClip(clip: AnimationClip, root: Node, mixer: PoseMixer): BoundClip {
  const bindings: Binding[] = clip._modelTracks
    ? [clip._modelTracks.bind(root, mixer, clip.name)]
    : [];
  const transforms = new Map<Node, TransformBinding>();
  const missing: string[] = [];
  for (const track of clip.tracks) {
    if (![...track.channels()].some(({ curve }) => curve.keyFramesCount > 0)) continue;
    const { path } = track;
    const holder = track.proxy ? null : path.trace(root, 0, path.length - 1);
    if (holder instanceof Node) {
      const transform = transforms.get(holder) ?? new TransformBinding(holder, mixer);
      if (transform.take(track, path._paths.at(-1))) {
        if (!transforms.has(holder)) bindings.push(transform);
        transforms.set(holder, transform);
        continue;
      }
    }
    const binding = bindProperty(track, root);
    if (binding) bindings.push(binding);
    else missing.push(describePath(path));
  }
  return {
    bindings,
    warn: missing.length > 0 ? () => warnOfMissing(root, clip.name, missing) : null,
  };
}

export function warnOfMissing(root: Node, clipName: string, targets: string[]): void {
  const more = targets.length > 3 ? ` and ${targets.length - 3} more` : '';
  const list =
    targets
      .slice(0, 3)
      .map((target) => `"${target}"`)
      .join(', ') + more;
  warnOnce(
    () => `${pathOf(root)}: The clip "${clipName}" did not find ${list}. Those tracks are skipped.`,
    `${clipName} ${list}`,
  );
}
