import { createGame, Director, director, game, observeEvents, renderSystem } from 'cc';
import { runPhase } from '@copra/core/internal';
import type { Command, RunMode, Settings } from '../protocol';
import { EventLog } from './event-log';
import { Inspector } from './inspector';
import { report } from './link';
import { Overlays } from './overlays';
import { launch } from './repeatable';
import { evaluate, reportError } from './script';

const STEP = 1 / 60;
/** Milliseconds between reports to the page. */
const REPORT_INTERVAL = 100;
const STATS_INTERVAL = 500;

const canvas = document.querySelector('canvas')!;
const tick = director.tick.bind(director);

/** The one run of this frame: its clock, and the tools that watch it. */
export class Run {
  private frame = 0;
  private started = false;
  /** Whether a paused scene may look different from its last picture. */
  private stale = false;
  private readonly log = new EventLog(() => this.frame);
  private readonly inspector = new Inspector();
  private readonly overlays = new Overlays();
  private measured = { since: 0, frames: 0, milliseconds: 0 };

  constructor(private settings: Settings) {}

  async start(code: string, mode: RunMode): Promise<void> {
    const seed = mode.kind === 'replay' ? mode.take.seed : Math.floor(Math.random() * 2 ** 31);
    const script = evaluate(code, seed);
    if (!script) return;

    // The game keeps its own loop, with its frame rate and `game.pause`. Each frame comes by here.
    director.tick = (dt) => this.onFrame(dt);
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
    await launch(script.default);

    observeEvents((source, type, argument) => {
      this.log.hear(source, type, argument);
    });
    director.on(Director.EVENT_BEFORE_DRAW, this.drawOverlays, this);
    addEventListener('resize', () => (this.stale = true));
    this.configure(this.settings);
    this.started = true;
    this.advance(STEP);
    report({ type: 'started' });
    this.reportStats();
    setInterval(() => this.reportProgress(), REPORT_INTERVAL);
  }

  obey(command: Command): void {
    if (!this.started || !game.inited) return;
    this.stale = true;
    if (command.type === 'settings') this.configure(command.settings);
    else if (command.type === 'highlight') this.overlays.highlighted = command.ids;
    else if (command.type === 'step') this.step();
    else if ('id' in command) this.inspector.obey(command);
    this.reportProgress();
  }

  private configure(settings: Settings): void {
    this.settings = settings;
    this.overlays.apply(settings);
  }

  private onFrame(dt: number): void {
    if (!this.started) return;
    if (!this.settings.paused) this.advance(dt * this.settings.speed);
    else if (this.stale) this.redraw();
  }

  private step(): void {
    this.advance(STEP);
    this.reportStats();
  }

  private advance(dt: number): void {
    const start = performance.now();
    this.frame++;
    tick(dt);
    this.measured.frames++;
    this.measured.milliseconds += performance.now() - start;
  }

  /** Draws without running a frame, which the script would notice. */
  private redraw(): void {
    this.stale = false;
    this.drawOverlays();
    runPhase('draw', 0);
    runPhase('finish', 0);
  }

  private drawOverlays(): void {
    this.overlays.draw(this.settings.inspecting ? this.inspector.selected : null);
  }

  private reportProgress(): void {
    if (!game.inited) return;
    if (this.log.flush()) this.stale = true;
    if (this.settings.inspecting) this.inspector.flush();
    if (performance.now() - this.measured.since >= STATS_INTERVAL) this.reportStats();
  }

  private reportStats(): void {
    const { since, frames, milliseconds } = this.measured;
    const now = performance.now();
    this.measured = { since: now, frames: 0, milliseconds: 0 };
    if (frames === 0) return;
    report({
      type: 'stats',
      frame: this.frame,
      fps: since ? (1000 * frames) / Math.max(1, now - since) : game.frameRate,
      milliseconds: milliseconds / frames,
      drawCalls: renderSystem.stats.drawCalls,
    });
  }
}
