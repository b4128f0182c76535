// What `cc` needs of this package. It is no part of the public API, and may change in any release.
export { audioClipLoader } from './assets/load-audio';
export { recordSounds } from './playback/sound-log';
export type { PlayedSound } from './playback/sound-log';
