/** What an import accepts. Each limit is far above real projects. */
export const LIMITS = {
  fileBytes: 500 * 2 ** 20,
  /** The width or the height of a picture, in pixels. */
  pictureSide: 16384,
  /** Levels of nodes in a scene or a prefab, with its instances expanded. */
  nodeDepth: 1000,
  /** Levels of prefabs inside prefabs. */
  prefabDepth: 64,
  /** Levels of arrays and objects inside one saved object. */
  valueDepth: 100,
  /** Saved objects of a scene or a prefab, with its instances expanded. */
  objects: 1_000_000,
  /** The length that an override may give to an array. */
  arrayLength: 100_000,
  /** Frames of one take of an FBX file. */
  takeFrames: 200_000,
};
