import { _decorator, Asset } from '@copra/core';
import { perGame } from '@copra/core/internal';
import type { AssetLoader, EffectData, EffectTechnique } from '@copra/core/internal';
import { describeBuiltIn } from '../assets/built-in-effects';

const { ccclass } = _decorator;

const registered = /* @__PURE__ */ perGame(() => new Map<string, EffectAsset>());

/** The shaders of a project's `.effect` file. Give it to `Material.initialize` as `effectAsset`. */
@ccclass('cc.EffectAsset')
export class EffectAsset extends Asset {
  techniques: EffectTechnique[] = [];
  /** @internal */
  _nearest: EffectData['nearest'] = 'unlit';
  /** @internal Its file, for messages. */
  _source = '';

  /** Lets `get` find the effect. Loading an effect does so. */
  static register(asset: EffectAsset): void {
    registered().set(asset.name, asset);
  }

  static remove(asset: EffectAsset | string): void {
    const found = typeof asset === 'string' ? EffectAsset.get(asset) : asset;
    if (found && registered().get(found.name) === found) registered().delete(found.name);
  }

  /** A loaded or a built-in effect, by its name or uuid. Of a path such as `../effects/glow`, the last part counts. */
  static get(name: string): EffectAsset | null {
    const byName = registered().get(String(name).split('/').pop() as string);
    const loaded = byName ?? [...registered().values()].find(({ uuid }) => uuid === name);
    return loaded ?? (/(^|\/)builtin-|^legacy\//.test(name) ? builtInEffect(name) : null);
  }

  static getAll(): Record<string, EffectAsset> {
    return Object.fromEntries(registered());
  }

  /** @internal */
  override _onPreDestroy(): void {
    EffectAsset.remove(this);
  }
}

const builtIns = /* @__PURE__ */ new Map<object, EffectAsset>();

export function builtInEffect(name: string): EffectAsset | null {
  const content = describeBuiltIn(name);
  if (!content) return null;
  if (!builtIns.has(content)) builtIns.set(content, Object.assign(new EffectAsset(), content));
  return builtIns.get(content)!;
}

export const effectLoader: AssetLoader<EffectAsset, EffectData> = {
  type: 'cc.EffectAsset',
  assetClass: EffectAsset,
  load(asset, { data, record }) {
    asset.name = record.name;
    asset.techniques = data.techniques;
    asset._nearest = data.nearest;
    asset._source = record.source;
    EffectAsset.register(asset);
  },
};
