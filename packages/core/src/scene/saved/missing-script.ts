import { warnOnce } from '../../base/log';
import { placeholders } from '../../classes/class-registry';
import { ccclass } from '../../classes/class-decorators';
import { property } from '../../classes/property-decorators';
import { Component } from '../component/component';

/** Replaces a saved component whose script is missing, or whose class Copra lacks. */
@ccclass('cc.MissingScript')
export class MissingScript extends Component {
  /** The component as it was saved, with its `__type__`. */
  @property _$erialized: Record<string, unknown> | null = null;
}

/** The methods that only start or stop something, by the class that Copra lacks. */
const COMMANDS: Record<string, string | undefined> = {
  'sp.Skeleton': `setAnimation addAnimation findAnimation getCurrent clearAnimation clearTrack
    clearTracks setMix setSkin setAttachment setToSetupPose setBonesToSetupPose setSlotsToSetupPose
    setAnimationCacheMode setStartListener setInterruptListener setEndListener setDisposeListener
    setCompleteListener setEventListener setTrackCompleteListener setTrackEventListener`,
  'dragonBones.ArmatureDisplay': 'playAnimation on off once addEventListener removeEventListener',
  'cc.animation.AnimationController': 'setValue getValue setLayerWeight',
  'cc.VideoPlayer': 'play pause resume stop',
};

/**
 * The placeholder for a saved class. That of an animation or a video is found by `getComponent`,
 * and ignores commands with a warning, so that the script which gives them goes on.
 */
export function placeholderClass(type: string): typeof MissingScript {
  if (!Object.hasOwn(COMMANDS, type)) return MissingScript;
  if (placeholders.has(type)) return placeholders.get(type) as typeof MissingScript;
  const Placeholder = class extends MissingScript {};
  Object.defineProperty(Placeholder, 'name', { value: type });
  const ignore = (): null => {
    warnOnce(`Copra lacks ${type}, so a script's calls of its methods do nothing.`);
    return null;
  };
  for (const name of COMMANDS[type]!.split(/\s+/)) Reflect.set(Placeholder.prototype, name, ignore);
  placeholders.set(type, Placeholder);
  return Placeholder;
}
