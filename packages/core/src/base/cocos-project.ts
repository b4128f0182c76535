import { onGameEnd } from './per-game';

let isProject = false;

/**
 * Whether the game is a Cocos project. A project gets Cocos's light, colours, cameras and layout
 * where Copra's own differ. What happens to bad input is a separate matter: see `isStrict`.
 */
export function isCocosProject(): boolean {
  return isProject;
}

/** Holds until the game ends. */
export function markAsCocosProject(): void {
  isProject = true;
  onGameEnd(() => (isProject = false));
}
