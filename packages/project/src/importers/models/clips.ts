import { AnimationClip } from '@copra/core';
import { encodeModelClip, weightTracksOf } from '@copra/core/internal';
import type { ClipData, ModelClip } from '@copra/core/internal';
import { asArray, asObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import { eventsOf } from '../animation/clip';
import type { ImportedAsset } from '../importer';
import type { AssetName } from '../pictures/picture-assets';
import type { ModelImport } from './source-model';
import { matchByName } from './sub-assets';

interface WantedClip {
  id: AssetName;
  take: ModelClip | undefined;
  settings: Fields;
}

const animates = ({ tracks, weightTracks }: ModelClip): boolean =>
  tracks.length + weightTracks.length > 0;

/** The clips that the `.meta` cuts from the file's takes, in the order in which Creator shows them. */
function savedClips({ file, model, subAssets, isConverted }: ModelImport): WantedClip[] {
  const imported = asArray(file.meta.userData.animationImportSettings).map(asObject);
  const names = imported.map(({ name }) => valueOr(name, ''));
  // The converters drop some of the takes that animate nothing.
  const takes = model.clips.filter(
    (take) => !isConverted || animates(take) || names.includes(take.name),
  );
  const indices = matchByName(
    takes.map(({ name }) => name),
    isConverted ? names : [],
  );
  return subAssets
    .saved('animation')
    .map((sub) => {
      const id = subAssets.idOf(sub);
      const index = valueOr(sub.userData.gltfIndex, 0);
      const split = asArray(imported[index]?.splits).findIndex(
        (each) => asObject(each).name === id.name,
      );
      return { id, take: takes[indices.indexOf(index)], settings: sub.userData, index, split };
    })
    .sort((a, b) => a.index - b.index || a.split - b.split);
}

/** One looping clip for each take. The only take of `hero@walk.fbx` is named `walk`. */
function wholeTakes({ file, model, subAssets, isConverted }: ModelImport): WantedClip[] {
  const takes = model.clips.filter((take) => !isConverted || animates(take));
  const nameFromFile = takes.length === 1 ? /@(.+)/.exec(file.name)?.[1] : undefined;
  return subAssets
    .derive(
      'animation',
      takes.map(({ name }) => nameFromFile ?? name),
    )
    .map((id, index) => ({ id, take: takes[index], settings: {} }));
}

function clipAsset(
  { id, take, settings }: WantedClip,
  { model }: ModelImport,
  paths: Map<number, string>,
): ImportedAsset {
  if (!take) throw new Error('The .meta cuts the clip from a take that the file does not have.');
  const span = asObject(settings.span);
  const from = valueOr(span.from, 0);
  const to = Math.max(from, valueOr(span.to, take.duration));
  // A clip resets all nodes but the root, which the scene places.
  const isAnimated = (node: number) => take.tracks.some((track) => track.node === node);
  const controlled = new Map([...paths].filter(([node, path]) => path !== '' || isAnimated(node)));
  const { layout, bytes } = encodeModelClip(take, model.nodes, controlled, { from, to });
  const wrapMode = valueOr(settings.wrapMode, AnimationClip.WrapMode.Loop);
  const data: ClipData = {
    duration: to - from,
    sample: valueOr(settings.sample, 30),
    speed: valueOr(settings.speed, 1),
    wrapMode: wrapMode in AnimationClip.WrapMode ? wrapMode : undefined,
    events: eventsOf(settings),
    model: layout,
    tracks: weightTracksOf(take, paths, { from, to }),
  };
  return { ...id, type: 'cc.AnimationClip', data, file: { bytes, extension: '.bin' } };
}

export function importClips(job: ModelImport, paths: Map<number, string>): ImportedAsset[] {
  const { userData, subMetas } = job.file.meta;
  const isListed =
    job.subAssets.saved('animation').length > 0 ||
    (Object.keys(subMetas).length > 0 && 'assetFinder' in userData);
  return (isListed ? savedClips(job) : wholeTakes(job)).flatMap((clip) => {
    try {
      return clipAsset(clip, job, paths);
    } catch (error) {
      const cause = (error as Error).message;
      job.context.report({
        kind: 'broken',
        where: clip.id.name,
        cause,
        effect: 'The model lacks this clip.',
      });
      return [];
    }
  });
}
