import { game } from '@copra/core';
import type { Game } from '@copra/core';
import { gameConfigFor } from './game-config';
import type { GameOptions } from './game-config';

/**
 * Starts a game with input, physics and rendering. It runs on the real clock, and keeps a Node
 * process alive, until `game.end()`.
 */
export async function createGame(options: GameOptions = {}): Promise<Game> {
  await game.init(gameConfigFor(options));
  game.run();
  return game;
}
