import { _decorator, EventHandler, MissingScript } from '@copra/core';
import { ignoring } from './inert';

const { property } = _decorator;

/** A video shows nothing and ends at once, so that a game goes on after its intro. */
export class VideoPlayer extends MissingScript {
  static readonly ResourceType = { REMOTE: 0, LOCAL: 1 };
  static readonly EventType = {
    NONE: 'none',
    META_LOADED: 'meta-loaded',
    READY_TO_PLAY: 'ready-to-play',
    PLAYING: 'playing',
    PAUSED: 'paused',
    STOPPED: 'stopped',
    COMPLETED: 'completed',
    CLICKED: 'clicked',
    ERROR: 'error',
  };

  @property({ formerlySerializedAs: '_playOnAwake' }) playOnAwake = true;
  @property({ formerlySerializedAs: '_loop' }) loop = false;
  @property videoPlayerEvent: EventHandler[] = [];
  isPlaying = false;
  currentTime = 0;
  readonly duration = 0;

  play(): void {
    this.isPlaying = true;
  }
  pause(): void {
    this.isPlaying = false;
  }
  resume = this.play;
  stop = this.pause;

  protected override start(): void {
    this.#emit(VideoPlayer.EventType.META_LOADED);
    this.#emit(VideoPlayer.EventType.READY_TO_PLAY);
    if (this.playOnAwake) this.play();
  }

  protected override update(): void {
    if (!this.isPlaying || this.loop) return;
    this.#emit(VideoPlayer.EventType.PLAYING);
    this.isPlaying = false;
    this.#emit(VideoPlayer.EventType.COMPLETED);
  }

  #emit(type: string): void {
    EventHandler.emitEvents(this.videoPlayerEvent, this, type);
    this.node.emit(type, this);
  }
}

@ignoring('evaluateJS setJavascriptInterfaceScheme setOnJSCallback')
export class WebView extends MissingScript {
  static readonly EventType = {
    NONE: 'none',
    LOADING: 'loading',
    LOADED: 'loaded',
    ERROR: 'error',
  };

  @property({ formerlySerializedAs: '_url' }) url = '';
  @property webviewEvents: EventHandler[] = [];
}
