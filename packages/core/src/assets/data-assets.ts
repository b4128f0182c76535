import type { Untyped } from '../base/types';
import { ccclass } from '../classes/class-decorators';
import { Asset } from '../object/asset';
import type { AssetLoader, LoadInput } from './loader';
import { decodeText } from './read-url';

/** A text file. */
@ccclass('cc.TextAsset')
export class TextAsset extends Asset {
  text = '';

  override toString(): string {
    return this.text;
  }
}

/** A JSON file, parsed. */
@ccclass('cc.JsonAsset')
export class JsonAsset extends Asset {
  json: Record<string, Untyped> | null = null;
}

/** A file's bytes. */
@ccclass('cc.BufferAsset')
export class BufferAsset extends Asset {
  /** Scripts read the bytes under this name too. */
  _nativeAsset = new ArrayBuffer(0);

  buffer(): ArrayBuffer {
    return this._nativeAsset;
  }
}

/** Short text is in the manifest, and long text in a file. */
type TextData = { text?: string } | undefined;

const textOf = ({ data, bytes }: LoadInput<TextData>): string => data?.text ?? decodeText(bytes);

export const textLoader: AssetLoader<TextAsset, TextData> = {
  type: 'cc.TextAsset',
  assetClass: TextAsset,
  extensions: ['.txt', '.xml', '.csv', '.md', '.atlas', '.fnt', '.tmx', '.tsx', '.plist'],
  load: (asset, input) => void (asset.text = textOf(input)),
};

export const jsonLoader: AssetLoader<JsonAsset, TextData> = {
  type: 'cc.JsonAsset',
  assetClass: JsonAsset,
  extensions: ['.json'],
  load: (asset, input) => void (asset.json = JSON.parse(textOf(input)) as JsonAsset['json']),
};

export const bufferLoader: AssetLoader<BufferAsset> = {
  type: 'cc.BufferAsset',
  assetClass: BufferAsset,
  extensions: ['.bin', '.binary'],
  load: (asset, { bytes }) => void (asset._nativeAsset = Uint8Array.from(bytes).buffer),
};

/** A file of no known kind. Scripts fetch it themselves, from its `nativeUrl`. */
export const otherFileLoader: AssetLoader = {
  type: 'cc.Asset',
  assetClass: Asset,
  needsBytes: () => false,
  load() {},
};
