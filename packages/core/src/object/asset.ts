import { ccclass } from '../classes/class-decorators';
import { CCObject } from './cc-object';
import { uuidOf } from './uuid';

/** The cache that loaded an asset. */
export interface AssetOwner {
  /** Frees the asset at the end of the frame, unless something refers to it by then. */
  releaseIfUnused(asset: Asset): void;
}

/** Data that nodes share, such as a mesh or a texture. `instantiate` does not copy it. */
@ccclass('cc.Asset')
export class Asset extends CCObject {
  /** The address of the file that it was loaded from, if it has one. */
  nativeUrl = '';
  /** Empty for an asset that was made in code. Scripts read it under this name. */
  _uuid = '';
  /** @internal */
  __owner: AssetOwner | null = null;
  #references = 0;

  get uuid(): string {
    return this._uuid || uuidOf(this, 'Asset');
  }

  /** The calls of `addRef` less those of `decRef`. Each loaded asset that needs it adds one. */
  get refCount(): number {
    return this.#references;
  }

  /** Always true. Older scripts test it before they use a texture. */
  get loaded(): boolean {
    return true;
  }

  /** Scripts call this on an asset that they made. Copra's assets are ready without it. */
  onLoaded(): void {}

  addRef(): this {
    this.#references++;
    return this;
  }

  /** @param autoRelease Releases the asset when the count reaches 0. */
  decRef(autoRelease = true): this {
    const wasLast = this.#references === 1;
    if (this.#references > 0) this.#references--;
    if (autoRelease && this.__owner) this.__owner.releaseIfUnused(this);
    else if (autoRelease && wasLast) this.destroy();
    return this;
  }
}
