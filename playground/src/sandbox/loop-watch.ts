// Stops a script's endless loops. The compiler puts a call to `guardLoop` into each of them.

/** How long loops may keep the thread without a break, in milliseconds. */
const BUDGET = 3000;
/** The budget once a loop has been stopped, since one in `update` comes back in every frame. */
const LATER_BUDGET = 50;
const TURNS_PER_CHECK = 256;

let turns = 0;
let busySince: number | null = null;
/** Made once, so that its line is that of the guilty loop, and not of those that ran after it. */
let overrun: RangeError | null = null;

/** Says that the script has let go of the thread, so that what comes next is not charged to it. */
export function endLoopWatch(): void {
  busySince = null;
}

export function guardLoop(): void {
  if (++turns < TURNS_PER_CHECK) return;
  if (busySince === null) {
    busySince = performance.now();
    setTimeout(endLoopWatch);
  } else if (performance.now() - busySince > (overrun ? LATER_BUDGET : BUDGET)) {
    // `turns` stays due, so that a loop around this one that catches the error is stopped too.
    overrun ??= new RangeError(`This loop ran for ${BUDGET / 1000} seconds, so it was stopped.`);
    throw overrun;
  }
  turns = 0;
}
