/** What the last frame cost. Headless, every figure is 0. */
export interface FrameStats {
  /** In all passes, those for shadows included. */
  readonly drawCalls: number;
  readonly triangles: number;
  /** The bytes of mesh instances, 2D vertices and debug lines that went to the GPU. */
  readonly uploadedBytes: number;
  /** The milliseconds of JavaScript in the whole frame. */
  readonly frameTime: number;
  /** The part of `frameTime` that went to drawing. */
  readonly drawTime: number;
  /** How many geometries are on the GPU. */
  readonly geometries: number;
  /** How many textures are on the GPU. */
  readonly textures: number;
}

const NOTHING: FrameStats = {
  drawCalls: 0,
  triangles: 0,
  uploadedBytes: 0,
  frameTime: 0,
  drawTime: 0,
  geometries: 0,
  textures: 0,
};

export const frameStats: { -readonly [Key in keyof FrameStats]: number } = { ...NOTHING };

export function resetFrameStats(): void {
  Object.assign(frameStats, NOTHING);
}
