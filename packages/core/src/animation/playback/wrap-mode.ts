/** How a state goes through its clip. */
export enum WrapMode {
  /** The same as `Normal`. */
  Default = 0,
  /** Once, from the start to the end. */
  Normal = 1,
  /** Once, from the end to the start. */
  Reverse = 36,
  Loop = 2,
  LoopReverse = 38,
  /** Forward and backward in turn, forever. */
  PingPong = 22,
  PingPongReverse = 54,
}

// The bits of a wrap mode.
export const LOOPS = 2;
const ALTERNATES = 16;
const REVERSES = 32;

/** Whether a lap runs from the clip's end to its start. Laps before time 0 count from -1 down. */
export function isReversed(mode: number, lap: number): boolean {
  const isOdd = ((lap < 0 ? ~lap : lap) & 1) === 1;
  return ((mode & ALTERNATES) !== 0 && isOdd) !== ((mode & REVERSES) !== 0);
}
