/** A recording stops by itself after this many frames: five minutes at 60 per second. */
export const RECORDING_FRAMES = 18_000;
/** The characters of a link after its `#`, and the bytes of the script in it. */
export const LINK_LENGTH = 64_000;
export const LINK_SOURCE_BYTES = 256_000;
