/** The events of an Animation. A listener receives the type and the `AnimationState`. */
export enum AnimationEventType {
  PLAY = 'play',
  /** The state was stopped, or has finished. */
  STOP = 'stop',
  PAUSE = 'pause',
  RESUME = 'resume',
  /** A state that repeats has completed a repetition. */
  LASTFRAME = 'lastframe',
  /** The state has played all its repetitions. */
  FINISHED = 'finished',
}
