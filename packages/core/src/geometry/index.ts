export * as geometry from './members';
