// Stops a script's endless loops. The compiler makes each of its loops call `loops`.

/** How long a loop may keep the thread without a break, in milliseconds. */
const BUDGET = 3000;
/** The budget once a loop has been stopped, since one in `update` comes back in every frame. */
const LATER_BUDGET = 50;
const TURNS_PER_CHECK = 256;

let turns = 0;
let lastCheck: number | null = null;
/** The milliseconds that loops have kept the thread so far, and their number at the last break. */
let busy = 0;
let busyAtBreak = 0;
/** Made once, so that its line is that of the endless loop, and not of those that ran after it. */
let overrun: RangeError | null = null;

/** Says that the script has let go of the thread, so that what comes next is not charged to it. */
export function endLoopWatch(): void {
  lastCheck = null;
  busyAtBreak = busy;
}

function checkClock(): void {
  const now = performance.now();
  if (lastCheck === null) setTimeout(endLoopWatch);
  else busy += now - lastCheck;
  lastCheck = now;
  turns = 0;
}

export const loops = {
  /** @returns What to pass to each `turn` of this loop. */
  enter: (): number => busy,

  /** Each loop has its own budget, so a finite loop inside an endless one is not blamed. */
  turn(entered: number): void {
    if (++turns >= TURNS_PER_CHECK) checkClock();
    const budget = overrun ? LATER_BUDGET : BUDGET;
    const total = busy - busyAtBreak;
    if (total <= budget) return;
    if (busy - entered > budget) {
      throw (overrun ??= new RangeError(
        `This loop ran for ${BUDGET / 1000} seconds, so it was stopped.`,
      ));
    }
    if (total > 2 * budget) {
      throw (overrun ??= new RangeError(
        `The code that calls this loop ran for ${(2 * BUDGET) / 1000} seconds, so it was stopped.`,
      ));
    }
  },
};
