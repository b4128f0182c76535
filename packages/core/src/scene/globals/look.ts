import { perGame } from '../../base/per-game';

/** A Cocos project gets Cocos's light, colours and shadows. A game made from code keeps Copra's. */
export const look = /* @__PURE__ */ perGame(() => ({ isCocos: false }));
