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

function setNativeText(asset: Asset, text: string): void {
  Object.assign(asset, { _file: text, _nativeAsset: text });
}

export const textLoader: AssetLoader<TextAsset, TextData> = {
  type: 'cc.TextAsset',
  assetClass: TextAsset,
  extensions: ['.txt', '.xml', '.csv', '.md', '.atlas', '.fnt', '.tmx', '.tsx', '.plist'],
  // `loadRemote` gives this loader the files of no known kind too.
  load: (asset, input) => setNativeText(asset, (asset.text = textOf(input))),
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

/** Cocos reads a file of no known kind as text, which scripts take from `_file` or `_nativeAsset`. */
export const otherFileLoader: AssetLoader = {
  type: 'cc.Asset',
  assetClass: Asset,
  load: (asset, { bytes }) => setNativeText(asset, decodeText(bytes)),
};
