import type { AssetLoader } from '@copra/core/internal';
import { PhysicsMaterial } from './components/physics-material';
import type { MaterialValues } from './components/physics-material';

export const physicsMaterialLoader: AssetLoader<PhysicsMaterial, MaterialValues> = {
  type: 'cc.PhysicsMaterial',
  assetClass: PhysicsMaterial,
  load(material, { data }) {
    material.setValues(
      data.friction,
      data.rollingFriction,
      data.spinningFriction,
      data.restitution,
    );
  },
};
