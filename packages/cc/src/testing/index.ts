export type { PlayedSound } from '@copra/audio/internal';
export type { TestDevices } from './devices';
export { createTestGame } from './test-game';
export type { TestGame, TestGameOptions } from './test-game';
