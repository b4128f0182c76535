import type { ImportSupport } from '../importer';
import { convertHinge } from './hinge';
import { builtInMaterials, physicsMaterialImporter } from './physics-material';

export const physicsSupport: ImportSupport = {
  importers: [physicsMaterialImporter],
  builtIns: builtInMaterials,
  conversions: { 'cc.HingeConstraint': convertHinge },
  // Cocos no longer reads these either.
  ignoredFields: {
    'cc.RigidBody': ['_fixedRotation', '_isKinematic'],
    'cc.Constraint': ['_collideConnected'],
    'cc.HingeConstraint': ['axisA', 'axisB'],
    'cc.CharacterController': ['_contactOffset'],
  },
};
