/** The samples of one channel of a sound. */
export class AudioPCMDataView {
  /** @param normalizeFactor Scales a stored sample to the range from -1 to 1. */
  constructor(
    private readonly samples: ArrayLike<number>,
    private readonly normalizeFactor: number,
  ) {}

  get length(): number {
    return this.samples.length;
  }

  /** The sample at an index, from -1 to 1. */
  getData(offset: number): number {
    return this.samples[offset] * this.normalizeFactor;
  }
}
