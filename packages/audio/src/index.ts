export { AudioClip } from './assets/audio-clip';
export { loadAudio } from './assets/load-audio';
export { AudioSource } from './components/audio-source';

