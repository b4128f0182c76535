import type { AssetLoader } from '@copra/core/internal';
import type { EffectAsset } from '../effects/effect-asset';
import { Material } from './material';
import { resolveName } from './material-properties';
import type { MaterialDefines, MaterialStates } from './render-state';

/** The lists are by pass. */
interface MaterialData {
  /** The name of a built-in effect, or one of the project. */
  effect: string | { __uuid__: string };
  technique: number;
  defines: MaterialDefines[];
  states: MaterialStates[];
  props: Record<string, unknown>[];
}

export const materialLoader: AssetLoader<Material, MaterialData> = {
  type: 'cc.Material',
  assetClass: Material,
  load(material, { data: { effect, props, ...settings }, asset, restore }) {
    const effectAsset = typeof effect === 'string' ? null : asset<EffectAsset>(effect);
    // With its effect missing, a material still shows its colour and its picture.
    if (typeof effect === 'string') material.initialize({ ...settings, effectName: effect });
    else if (effectAsset) material.initialize({ ...settings, effectAsset });
    else
      material.initialize({
        effectName: 'unlit',
        defines: { USE_TEXTURE: !!props[0]?.mainTexture },
      });
    for (const pass of material.passes) {
      const saved = props[pass._info.propertyIndex ?? pass.passIndex] ?? {};
      for (const [name, value] of Object.entries(saved)) {
        // Creator keeps the properties of the effects that a material had before.
        const property = resolveName(pass._info, name);
        if (property && value !== null) pass._set(property, restore(value));
      }
    }
  },
};
