import { AnimationClip } from '@copra/core';
import { encodeModelTracks } from '@copra/core/internal';
import type { ClipData } from '@copra/core/internal';
import type { ImportContext, Importer } from '../importer';
import { legacyTracks } from './legacy-curves';
import { resolveReferences, UnsupportedPart } from './saved-clip';
import type { Saved } from './saved-clip';
import { convertNodeAnimation, convertTrack } from './tracks';

/** Runs each conversion. One that fails is reported, and the rest of the clip is kept. */
function attempt<T>(conversions: (() => T)[], context: ImportContext): T[] {
  return conversions.flatMap((convert, index) => {
    try {
      return [convert()];
    } catch (error) {
      const { message } = error as Error;
      const isUnsupported = error instanceof UnsupportedPart;
      context.report({
        kind: isUnsupported ? 'unsupported' : 'broken',
        where: `track ${index + 1}`,
        cause: isUnsupported ? `The clip has ${message}.` : message,
        effect: 'The clip plays without this track.',
      });
      return [];
    }
  });
}

function listAt(saved: Saved | null | undefined, key: string): Saved[] {
  return Array.isArray(saved?.[key]) ? (saved[key] as Saved[]) : [];
}

export function eventsOf(clip: Saved): AnimationClip.IEvent[] {
  return [...listAt(clip, '_events'), ...listAt(clip, 'events')]
    .map((event) => ({
      frame: Number(event.frame ?? 0),
      func: String(event.func ?? event.functionName ?? ''),
      params: (event.params ?? event.parameters ?? []) as string[],
    }))
    .filter(({ func }) => func !== '');
}

export const clipImporter: Importer = {
  names: ['animation-clip'],
  extensions: ['.anim'],
  import(file, context) {
    const clip = resolveReferences(file.json());
    if (clip?.__type__ !== 'cc.AnimationClip') throw new Error('The file holds no AnimationClip.');
    const tracks = listAt(clip, '_tracks').map((track) => () => convertTrack(track));
    const nodes = listAt(clip._exoticAnimation as Saved, '_nodeAnimations');
    const modelTracks = attempt(
      nodes.map((node) => () => convertNodeAnimation(node)),
      context,
    ).flat();
    const model = modelTracks.length > 0 ? encodeModelTracks(modelTracks) : undefined;
    const data: ClipData = {
      duration: Math.max(0, Number(clip._duration) || 0),
      sample: clip.sample as number,
      speed: clip.speed as number,
      wrapMode: clip.wrapMode in AnimationClip.WrapMode ? (clip.wrapMode as number) : undefined,
      blends: Boolean(clip.enableTrsBlending),
      events: eventsOf(clip),
      tracks: attempt(tracks.length > 0 ? tracks : legacyTracks(clip), context),
      model: model?.layout,
    };
    if (listAt(clip, '_embeddedPlayers').length > 0) {
      context.report({
        kind: 'unsupported',
        cause: 'The clip has embedded players.',
        effect: 'The clip does not start the particle systems and the clips that they name.',
      });
    }
    const bytes = model && { bytes: model.bytes, extension: '.bin' };
    return [{ uuid: file.meta.uuid, type: 'cc.AnimationClip', name: file.name, data, file: bytes }];
  },
};
