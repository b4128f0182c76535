export { AudioClip } from './assets/audio-clip';
export { loadAudio } from './assets/load-audio';
export { AudioPCMDataView } from './assets/pcm-data-view';
export { AudioSource } from './components/audio-source';
