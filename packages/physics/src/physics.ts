// What Cocos has both in its `physics` namespace and at the top level.
export { BoxCollider } from './components/box-collider';
export { CapsuleCollider, ConeCollider, CylinderCollider } from './components/axial-colliders';
export {
  BoxCharacterController,
  CapsuleCharacterController,
  CharacterController,
} from './components/character-controller';
export { Collider } from './components/collider';
export { ConfigurableConstraint } from './components/configurable-constraint';
export { ConstantForce } from './components/constant-force';
export { Constraint, FixedConstraint, PointToPointConstraint } from './components/constraint';
export { HingeConstraint } from './components/hinge-constraint';
export { MeshCollider } from './components/mesh-collider';
export { PhysicsMaterial } from './components/physics-material';
export { PlaneCollider } from './components/plane-collider';
export { RigidBody } from './components/rigid-body';
export { SimplexCollider } from './components/simplex-collider';
export { SphereCollider } from './components/sphere-collider';
export * from './enums';
export { CharacterControllerContact } from './events/controller-contact';
export type * from './events/types';
export { PhysicsLineStripCastResult, PhysicsRayResult } from './queries/ray-result';
export type { ICollisionMatrix } from './world/collision-matrix';
export type { ICollisionGroup, IPhysicsConfig } from './world/config';
export { PhysicsSystem } from './world/physics-system';
