import { phases, runPhase } from '@copra/core/internal';
import { createGame, Director, director, game } from 'cc';
import { RECORDING_FRAMES } from '../limits';
import type { Command, RunMode, Settings } from '../protocol';
import { canvas, laidOut, pinCanvas, renewCanvas } from './canvas';
import { EventLog } from '../../../packages/cli/src/client/inspector/game/event-log';
import { TwoFingers } from './fingers';
import { FrameMeter } from './frame-meter';
import { Inspector } from '../../../packages/cli/src/client/inspector/game/inspector';
import { report } from './link';
import { endLoopWatch } from './loop-watch';
import { Overlays } from './overlays';
import { GameTimers, launch } from './repeatable';
import { evaluate, reportError } from './script';
import { Playback, startRecording } from './takes';
import { Tilt } from './tilt';

const STEP = 1 / 60;
/** Milliseconds between reports to the page. */
const REPORT_INTERVAL = 100;

const engineTick = director.tick.bind(director);

function tick(dt: number): void {
  // On a slow machine, one frame can follow another with no timer in between.
  endLoopWatch();
  engineTick(dt);
  endLoopWatch();
}

/** Starts the game and the script's scene. No frame of that scene runs until a `Run` is made. */
export async function startRun(code: string, mode: RunMode, settings: Settings) {
  await laidOut();
  const seed = mode.kind === 'replay' ? mode.take.seed : Math.floor(Math.random() * 2 ** 31);
  const timers = mode.kind === 'play' ? undefined : new GameTimers();
  const script = evaluate(code, seed, timers);
  if (!script) return undefined;

  if (script.options?.render?.antialias === false) renewCanvas();
  // A replay needs the canvas of its recording, however the page is laid out by then.
  if (mode.kind === 'record') pinCanvas({ width: innerWidth, height: innerHeight });
  if (mode.kind === 'replay') pinCanvas(mode.take.screen);
  director.tick = () => {};
  await createGame({
    ...script.options,
    canvas,
    onError(error, context) {
      if (reportError(error, context)) console.error(`${context} threw:`, error);
      script.options?.onError?.(error, context);
    },
  });
  // A test game starts with one frame too.
  tick(STEP);
  await launch(script.default, timers);
  return new Run({ code, mode, seed, physics: script.options?.physics !== false }, settings);
}

interface Start {
  code: string;
  mode: RunMode;
  seed: number;
  physics: boolean;
}

/** The one run of this frame: its clock, and the tools that watch it. */
export class Run {
  private readonly meter = new FrameMeter();
  private readonly log: EventLog;
  private readonly inspector = new Inspector(report);
  private readonly overlays = new Overlays();
  private readonly fingers = new TwoFingers();
  private readonly tilt = new Tilt();
  private readonly playback: Playback | null;
  private finishRecording: (() => void) | null;
  /** Whether a paused scene may look different from its last picture. */
  private stale = false;

  constructor(
    { code, mode, seed, physics }: Start,
    private settings: Settings,
  ) {
    this.log = new EventLog(code, () => this.meter.frame, report);
    this.finishRecording = mode.kind === 'record' ? startRecording(seed) : null;
    this.playback = mode.kind === 'replay' ? new Playback(mode.take) : null;
    // The game keeps its own loop, with its frame rate and `game.pause`. Each frame comes by here.
    director.tick = (dt) => this.onFrame(dt);
    director.on(Director.EVENT_BEFORE_DRAW, this.drawOverlays, this);
    addEventListener('resize', () => (this.stale = true));
    this.configure(settings);

    if (!this.playback) this.advance(STEP);
    canvas.style.opacity = '';
    report({ type: 'started', physics });
    this.reportProgress(true);
    setInterval(() => this.reportProgress(false), REPORT_INTERVAL);
    this.keepTime(performance.now());
  }

  obey(command: Command): void {
    if (command.type === 'stopRecording') this.stopRecording();
    if (!game.inited) return;
    this.stale = true;
    if (command.type === 'settings') this.configure(command.settings);
    else if (command.type === 'highlight') this.overlays.highlighted = command.ids;
    else if (command.type === 'step') this.step();
    else if ('id' in command) this.inspector.obey(command);
    this.reportProgress(this.settings.paused);
  }

  private configure(settings: Settings): void {
    this.settings = settings;
    this.overlays.apply(settings);
    this.fingers.setEnabled(settings.secondFinger);
    this.tilt.set(settings.tilt);
  }

  private onFrame(dt: number): void {
    const { playback, settings } = this;
    if (playback?.isStepping) this.meter.measure(tick, dt);
    // The game's own loop starts again just before a replay has been compared.
    else if (!playback?.isPlaying && !settings.paused && !settings.held)
      this.advance(dt * settings.speed);
  }

  /** What has to go on even while the script has stopped the game's loop. */
  private keepTime(last: number): void {
    const next = (now: number): void => {
      if (!game.inited) return;
      requestAnimationFrame(next);
      const { paused, held, speed } = this.settings;
      if (paused && this.stale) this.redraw();
      if (!paused && !held && this.playback?.isPlaying)
        this.playback.advance((speed * Math.max(0, now - last)) / 1000);
      last = now;
    };
    requestAnimationFrame(next);
  }

  private step(): void {
    if (this.playback?.isPlaying) this.playback.step();
    else this.advance(STEP);
  }

  private advance(dt: number): void {
    this.tilt.repeat();
    this.meter.measure(tick, dt);
    if (this.finishRecording && this.meter.frame >= RECORDING_FRAMES) {
      this.stopRecording();
      report({ type: 'notice', message: `The recording is full, at ${RECORDING_FRAMES} frames.` });
    }
  }

  private stopRecording(): void {
    this.finishRecording?.();
    this.finishRecording = null;
  }

  /** Draws without running a frame, which the script would notice. */
  private redraw(): void {
    this.stale = false;
    // Layout moves nodes, which a replay would do a little later.
    if (!this.finishRecording && !this.playback?.isPlaying) runPhase(phases.arrange, 0);
    this.drawOverlays();
    runPhase(phases.draw, 0);
  }

  private drawOverlays(): void {
    this.overlays.draw(this.settings.inspecting ? this.inspector.selected : null);
  }

  private reportProgress(withStats: boolean): void {
    if (!game.inited) return;
    if (this.log.flush()) this.stale = true;
    if (this.settings.inspecting) this.inspector.flush();
    this.meter.flush(withStats || this.settings.paused);
  }
}
