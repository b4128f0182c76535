/** How a `RealCurve` goes from a key to the next key. */
export enum RealInterpolationMode {
  LINEAR = 0,
  CONSTANT = 1,
  CUBIC = 2,
}

/** How a `QuatCurve` goes from a key to the next key. */
export enum QuatInterpolationMode {
  SLERP = 0,
  CONSTANT = 1,
}

/** What a curve gives before its first key and after its last key. */
export enum ExtrapolationMode {
  LINEAR = 0,
  CLAMP = 1,
  LOOP = 2,
  PING_PONG = 3,
}

/** Which handles of a cubic key have their weight as their length. */
export enum TangentWeightMode {
  NONE = 0,
  LEFT = 1,
  RIGHT = 2,
  BOTH = 3,
}
