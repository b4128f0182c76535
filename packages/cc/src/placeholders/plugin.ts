// The placeholders of saved components and assets that Copra lacks, and that scripts often call.
import { Asset, definePlugin, MissingScript } from '@copra/core';
import type { Plugin } from '@copra/core';
import { addLoaders, addPlaceholder } from '@copra/core/internal';
import { ignoring, inert } from './inert';
import { VideoPlayer, WebView } from './media';
import { Skeleton, SkeletonData } from './spine';
import { TiledLayer, TiledMap, TiledObjectGroup } from './tile-map';

@ignoring(
  `on off once addEventListener removeEventListener setAnimationCacheMode isAnimationCached`,
)
@ignoring('playAnimation armature buildArmature', inert)
@ignoring('getArmatureNames getAnimationNames querySockets', () => [])
class ArmatureDisplay extends MissingScript {
  sockets = [];
}

@ignoring('setLayerWeight getCurrentStateStatus getNextStateStatus getCurrentTransition')
@ignoring('getVariables getCurrentClipStatuses getNextClipStatuses', () => [])
class AnimationController extends MissingScript {
  readonly #values = new Map<string, unknown>();

  setValue(name: string, value: unknown): void {
    this.#values.set(name, value);
  }

  getValue(name: string): unknown {
    return this.#values.get(name);
  }
}

@ignoring('markAsDirty')
class UIStaticBatch extends MissingScript {}

@ignoring('reset resize readPixels')
class RenderTexture extends Asset {}

const COMPONENTS = {
  'sp.Skeleton': Skeleton,
  'dragonBones.ArmatureDisplay': ArmatureDisplay,
  'cc.animation.AnimationController': AnimationController,
  'cc.TiledMap': TiledMap,
  'cc.TiledLayer': TiledLayer,
  'cc.TiledObjectGroup': TiledObjectGroup,
  'cc.UIStaticBatch': UIStaticBatch,
  'cc.VideoPlayer': VideoPlayer,
  'cc.WebView': WebView,
};

const ASSETS = {
  'sp.SkeletonData': SkeletonData,
  'dragonBones.DragonBonesAsset': class extends Asset {},
  'dragonBones.DragonBonesAtlasAsset': class extends Asset {},
  'cc.RenderTexture': RenderTexture,
  'cc.TiledMapAsset': class extends Asset {},
  'cc.VideoClip': class extends Asset {},
};

/** Whether a game that saves this class needs `placeholderPlugin`. */
export const hasPlaceholder = (type: string): boolean => type in COMPONENTS || type in ASSETS;

export function placeholderPlugin(): Plugin {
  return definePlugin({
    name: 'placeholders',
    setUp() {
      for (const [type, Class] of Object.entries({ ...COMPONENTS, ...ASSETS }))
        addPlaceholder(type, Class);
      addLoaders(
        Object.entries(ASSETS).map(([type, assetClass]) => ({
          type,
          assetClass,
          load: (asset, { data }) => void Object.assign(asset, data),
        })),
      );
      return {};
    },
  });
}
