/** Which parts of a transform changed. */
export enum TransformBit {
  NONE = 0,
  POSITION = 1,
  ROTATION = 2,
  SCALE = 4,
  RS = 6,
  TRS = 7,
  TRS_MASK = ~7,
}

/** Whose axes `translate` and `rotate` follow. */
export enum NodeSpace {
  LOCAL = 0,
  WORLD = 1,
}

/** A hint that scenes store. Copra tracks changes by itself, so no mode is faster than another. */
export enum MobilityMode {
  Static = 0,
  Stationary = 1,
  Movable = 2,
}
