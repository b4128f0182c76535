// Spine's animations are not drawn. Their time still passes, since games wait for their events.
import { _decorator, Asset, Color, MissingScript } from '@copra/core';
import { ignoring, inert } from './inert';

const { property } = _decorator;

interface SpineAnimation {
  name: string;
  duration: number;
  events: { name: string; time: number }[];
}

interface TrackEntry {
  animation: SpineAnimation;
  animationEnd: number;
  trackIndex: number;
  trackTime: number;
  timeScale: number;
  loop: boolean;
  next: TrackEntry | null;
}

type Listener = (entry: TrackEntry, event?: object) => void;
type Listeners = Partial<Record<'start' | 'end' | 'complete' | 'event', Listener>>;

/** The length of an animation that the import could not read, as in a binary skeleton. */
const UNKNOWN_SECONDS = 1;

@ignoring('reset getAnimsEnum getSkinsEnum', () => ({}))
export class SkeletonData extends Asset {
  animations: SpineAnimation[] | undefined;

  findAnimation(name: string): SpineAnimation | null {
    if (!this.animations) return { name, duration: UNKNOWN_SECONDS, events: [] };
    return this.animations.find((each) => each.name === name) ?? null;
  }

  getRuntimeData(): object {
    const findAnimation = (name: string) => this.findAnimation(name);
    return Object.assign(inert(), { animations: this.animations ?? [], findAnimation });
  }
}

@ignoring(`setMix setSkin setAttachment setToSetupPose setBonesToSetupPose setSlotsToSetupPose
  setAnimationCacheMode isAnimationCached invalidAnimationCache updateAnimation updateWorldTransform
  setSlotTexture setVertexEffectDelegate setInterruptListener setDisposeListener
  setTrackInterruptListener setTrackDisposeListener markForUpdateRenderData setMaterial`)
@ignoring('findBone findSlot getAttachment getState getMaterial getMaterialInstance', inert)
@ignoring('querySockets', () => [])
export class Skeleton extends MissingScript {
  @property({ formerlySerializedAs: '_skeletonData' }) skeletonData: SkeletonData | null = null;
  @property({ formerlySerializedAs: '_timeScale' }) timeScale = 1;
  @property({ formerlySerializedAs: '_color' }) color = Color.WHITE.clone();
  @property defaultAnimation = '';
  @property defaultSkin = '';
  @property loop = true;
  paused = false;
  sockets = [];
  _skeleton = inert();
  readonly #tracks: (TrackEntry | null)[] = [];
  readonly #listeners: Listeners = {};
  readonly #ofEntries = new WeakMap<TrackEntry, Listeners>();

  get animation(): string {
    return this.getCurrent(0)?.animation.name ?? '';
  }
  set animation(name: string) {
    if (name) this.setAnimation(0, name, this.loop);
    else this.clearTrack(0);
  }

  findAnimation(name: string): SpineAnimation | null {
    return (this.skeletonData ?? new SkeletonData()).findAnimation(name);
  }

  getCurrent(trackIndex: number): TrackEntry | null {
    return this.#tracks[trackIndex] ?? null;
  }

  setAnimation(trackIndex: number, name: string, loop = true): TrackEntry | null {
    const entry = this.#entryOf(trackIndex, name, loop);
    if (entry) this.#replace(trackIndex, entry);
    return entry;
  }

  addAnimation(trackIndex: number, name: string, loop: boolean): TrackEntry | null {
    let last = this.getCurrent(trackIndex);
    if (!last) return this.setAnimation(trackIndex, name, loop);
    while (last.next) last = last.next;
    return (last.next = this.#entryOf(trackIndex, name, loop));
  }

  clearTrack(trackIndex = 0): void {
    this.#replace(trackIndex, null);
  }
  clearTracks(): void {
    this.#tracks.forEach((_, index) => this.clearTrack(index));
  }
  clearAnimation = this.clearTrack;
  clearAnimations = this.clearTracks;

  setStartListener = this.#listenerSetter('start');
  setEndListener = this.#listenerSetter('end');
  setCompleteListener = this.#listenerSetter('complete');
  setEventListener = this.#listenerSetter('event');
  setTrackStartListener = this.#entryListenerSetter('start');
  setTrackEndListener = this.#entryListenerSetter('end');
  setTrackCompleteListener = this.#entryListenerSetter('complete');
  setTrackEventListener = this.#entryListenerSetter('event');

  protected override __preload(): void {
    if (!this.animation) this.animation = this.defaultAnimation;
  }

  protected override update(dt: number): void {
    if (this.paused) return;
    for (const entry of this.#tracks) if (entry) this.#advance(entry, dt * this.timeScale);
  }

  #advance(entry: TrackEntry, dt: number): void {
    const { animation, trackIndex, trackTime: before, loop } = entry;
    const duration = Math.max(animation.duration, Number.EPSILON);
    const from = loop ? before % duration : before;
    entry.trackTime += dt * entry.timeScale;
    const to = from + entry.trackTime - before;
    for (const event of animation.events) {
      const time = loop && event.time < from ? event.time + duration : event.time;
      if (from <= time && time < to) this.#call('event', entry, { ...event, data: event });
    }
    if (from < duration && to >= duration) this.#call('complete', entry);
    if (to >= duration && entry.next && this.#tracks[trackIndex] === entry)
      this.#replace(trackIndex, entry.next);
  }

  #entryOf(trackIndex: number, name: string, loop: boolean): TrackEntry | null {
    const animation = this.findAnimation(name);
    const start = { trackIndex, loop, trackTime: 0, timeScale: 1, next: null };
    return animation && { ...start, animation, animationEnd: animation.duration };
  }

  #replace(trackIndex: number, entry: TrackEntry | null): void {
    const old = this.#tracks[trackIndex];
    this.#tracks[trackIndex] = entry;
    // In a later frame, so that a listener which sets an animation does not recurse.
    this.scheduleOnce(() => {
      if (old) this.#call('end', old);
      if (entry) this.#call('start', entry);
    });
  }

  #call(type: keyof Listeners, entry: TrackEntry, event?: object): void {
    this.#ofEntries.get(entry)?.[type]?.(entry, event);
    this.#listeners[type]?.(entry, event);
  }

  #listenerSetter(type: keyof Listeners) {
    return (listener?: Listener): void => void (this.#listeners[type] = listener);
  }

  #entryListenerSetter(type: keyof Listeners) {
    return (entry: TrackEntry | null, listener?: Listener): void => {
      if (entry) this.#ofEntries.set(entry, { ...this.#ofEntries.get(entry), [type]: listener });
    };
  }
}
