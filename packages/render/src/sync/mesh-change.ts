/** What may have changed about a MeshRenderer, besides the `Change` bits of its node. */
export const enum MeshChange {
  /** Its mesh, a material or a setting: it may belong in another draw call. */
  Look = 256,
  /** Only the colour of a material. */
  Tint = 512,
  /** One of its joints has moved. */
  Pose = 1024,
  /** The weight of a morph target. */
  Morph = 2048,
}
