/** What moves a rigid body. */
export enum ERigidBodyType {
  /** Gravity, forces and collisions move it. */
  DYNAMIC = 1,
  /** It stays where its node is, and meets no other static body. */
  STATIC = 2,
  /** It follows its node, and pushes and carries dynamic bodies. */
  KINEMATIC = 4,
}

/** The local axis that a capsule, cylinder or cone lies along. */
export enum EAxisDirection {
  X_AXIS = 0,
  Y_AXIS = 1,
  Z_AXIS = 2,
}

/** The shape of a collider. */
export enum EColliderType {
  BOX = 0,
  SPHERE = 1,
  CAPSULE = 2,
  CYLINDER = 3,
  CONE = 4,
  MESH = 5,
  PLANE = 6,
  SIMPLEX = 7,
}

/** The shape of a SimplexCollider, which is also its number of vertices. */
export enum ESimplexType {
  VERTEX = 1,
  LINE = 2,
  TRIANGLE = 3,
  TETRAHEDRON = 4,
}

/** The shape of a character controller. */
export enum ECharacterControllerType {
  BOX = 0,
  CAPSULE = 1,
}

/** The kind of a constraint. */
export enum EConstraintType {
  POINT_TO_POINT = 0,
  HINGE = 1,
  FIXED = 2,
  CONFIGURABLE = 3,
}

/** How a ConfigurableConstraint lets a body move on one axis. */
export enum EConstraintMode {
  FREE = 0,
  LIMITED = 1,
  LOCKED = 2,
}

/** What the motor of a ConfigurableConstraint does on one axis. */
export enum EDriverMode {
  DISABLED = 0,
  /** It goes to a target position, and holds the body there. */
  SERVO = 1,
  /** It keeps a target velocity. */
  INDUCTION = 2,
}

/** The group bits by name. Groups that are named at start-up join it until the game ends. */
export enum PhysicsGroup {
  DEFAULT = 1,
}

/** The bits of `PhysicsSystem.debugDrawFlags`. */
export enum EPhysicsDrawFlags {
  NONE = 0,
  WIRE_FRAME = 1,
  CONSTRAINT = 2,
  AABB = 4,
  /** Contact points and their normals. Cocos lacks this one. */
  CONTACT = 8,
}
