/** The rows that the event log keeps. */
export const LOG_LENGTH = 200;
/** The rows that the inspector's tree shows, and the children that it lists for one node. */
export const TREE_LENGTH = 500;
export const TREE_CHILDREN = 50;
/** A recording stops by itself after this many frames: five minutes at 60 a second. */
export const RECORDING_FRAMES = 18_000;
/** The characters of a link after its `#`, and the bytes of the script in it. */
export const LINK_LENGTH = 64_000;
export const LINK_SOURCE_BYTES = 256_000;
