// The enums of Cocos's `gfx` that describe a material's states or a mesh, with Cocos's numbers.

export enum BlendFactor {
  ZERO = 0,
  ONE = 1,
  SRC_ALPHA = 2,
  DST_ALPHA = 3,
  ONE_MINUS_SRC_ALPHA = 4,
  ONE_MINUS_DST_ALPHA = 5,
  SRC_COLOR = 6,
  DST_COLOR = 7,
  ONE_MINUS_SRC_COLOR = 8,
  ONE_MINUS_DST_COLOR = 9,
  SRC_ALPHA_SATURATE = 10,
}
