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

export enum BlendOp {
  ADD = 0,
  SUB = 1,
  REV_SUB = 2,
  MIN = 3,
  MAX = 4,
}

export enum CullMode {
  NONE = 0,
  FRONT = 1,
  BACK = 2,
}

export enum ComparisonFunc {
  NEVER = 0,
  LESS = 1,
  EQUAL = 2,
  LESS_EQUAL = 3,
  GREATER = 4,
  NOT_EQUAL = 5,
  GREATER_EQUAL = 6,
  ALWAYS = 7,
}

export enum PrimitiveMode {
  POINT_LIST = 0,
  LINE_LIST = 1,
  LINE_STRIP = 2,
  LINE_LOOP = 3,
  TRIANGLE_LIST = 7,
  TRIANGLE_STRIP = 8,
  TRIANGLE_FAN = 9,
}

export enum AttributeName {
  ATTR_POSITION = 'a_position',
  ATTR_NORMAL = 'a_normal',
  ATTR_TANGENT = 'a_tangent',
  ATTR_WEIGHTS = 'a_weights',
  ATTR_JOINTS = 'a_joints',
  ATTR_COLOR = 'a_color',
  ATTR_TEX_COORD = 'a_texCoord',
  ATTR_TEX_COORD1 = 'a_texCoord1',
}
