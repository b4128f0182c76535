/** What a file in `suites/` exports. */
export interface Suite {
  default: Case[];
  /** Runs the contenders in Chromium, each in a page with one 320 × 240 canvas, instead of in Node. */
  browser?: boolean;
}

/** One piece of work, done by several contenders in turns. */
export interface Case {
  name: string;
  /** What the figures are in; by default milliseconds. */
  unit?: 'ms' | 'µs' | 'ns' | 'bytes' | 'draw calls';
  /** How many operations one `run` does. The figure is for one. */
  per?: number;
  /** Turns that are thrown away, and turns that count: 5 and 15 by default. */
  warmUp?: number;
  samples?: number;
  /** Each starts in a process or page of its own, and imports its library by itself. */
  contenders: Record<string, () => Contender | Promise<Contender>>;
  targets: Target[];
}

export interface Contender {
  /** Untimed work before each turn. */
  prepare?(): unknown;
  /** The timed work. */
  run?(): void;
  /** In place of `run`: takes a figure by itself, in the case's unit. */
  measure?(): number | Promise<number>;
  /** What the work came to, after the last turn. All that give one must agree, to 1 in 10,000. */
  result?(): unknown;
}

export interface Target {
  /** The contender that is judged; by default `Copra`. */
  of?: string;
  /** The best of these is compared with. Without any, `atMost` limits the figure itself. */
  against?: string[];
  /** At least this many times as fast. */
  atLeast?: number;
  /** At most this many times the figure. */
  atMost?: number;
}

export type CaseOutline = Omit<Case, 'contenders'> & { contenders: string[] };

/** What the harness asks of a process or a page. */
export interface Seat {
  outline(): Promise<CaseOutline[]>;
  start(caseIndex: number, contender: string): Promise<void>;
  sample(): Promise<number>;
  result(): Promise<unknown>;
}
