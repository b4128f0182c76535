/** How many pixels make one metre. */
export const PHYSICS_2D_PTM_RATIO = 32;

/** What moves a 2D rigid body. */
export enum ERigidBody2DType {
  /** It stays where its node is. */
  Static = 0,
  /** Its velocity moves it. Gravity, forces and collisions do not. */
  Kinematic = 1,
  /** Gravity, forces and collisions move it. */
  Dynamic = 2,
  /** It follows its node by velocity, so it carries and throws dynamic bodies. */
  Animated = 3,
}

/** The shape of a 2D collider. */
export enum ECollider2DType {
  None = 0,
  BOX = 1,
  CIRCLE = 2,
  POLYGON = 3,
}

/** The kind of a 2D joint. */
export enum EJoint2DType {
  None = 0,
  DISTANCE = 1,
  SPRING = 2,
  WHEEL = 3,
  MOUSE = 4,
  FIXED = 5,
  SLIDER = 6,
  RELATIVE = 7,
  HINGE = 8,
}

/** Which hits `PhysicsSystem2D.raycast` returns. */
export enum ERaycast2DType {
  /** The nearest hit. */
  Closest = 0,
  /** The first hit that is found. This is the fastest type. */
  Any = 1,
  /** The nearest hit on each collider. */
  AllClosest = 2,
  /** Every hit. A concave polygon gives one for each convex part that the ray enters. */
  All = 3,
}

/** The bits of `PhysicsSystem2D.debugDrawFlags`. */
export enum EPhysics2DDrawFlags {
  None = 0,
  Shape = 1,
  Joint = 2,
  Aabb = 4,
  /** The points and normals of the contacts. */
  Pair = 8,
  CenterOfMass = 16,
  /** Draws nothing, since 2D physics has no particles. */
  Particle = 32,
  /** Draws nothing, since 2D physics has no controllers. */
  Controller = 64,
  All = 63,
}

/** What the `localPoint` and `localNormal` of a manifold belong to. */
export enum Physics2DManifoldType {
  Circles = 0,
  FaceA = 1,
  FaceB = 2,
}

/** The events of a `Collider2D` and of `PhysicsSystem2D`. */
export const Contact2DType = {
  None: 'none-contact',
  BEGIN_CONTACT: 'begin-contact',
  END_CONTACT: 'end-contact',
  PRE_SOLVE: 'pre-solve',
  POST_SOLVE: 'post-solve',
};
