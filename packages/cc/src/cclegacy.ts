import { director, game, screen, view } from '@copra/core';
import type { Size } from '@copra/core';

/** The little that scripts read from Cocos's old global object under this name. */
export const cclegacy = {
  /** True only in the game view of Cocos's editor. */
  GAME_VIEW: false as boolean,
  director,
  game,
  screen,
  view,
  get winSize(): Size {
    return view.getVisibleSize();
  },
};
