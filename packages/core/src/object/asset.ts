import { CCObject } from './cc-object';
import { uuidOf } from './uuid';

/** Data that nodes share, such as a mesh or a texture. `instantiate` does not copy it. */
export class Asset extends CCObject {
  private references = 0;

  get uuid(): string {
    return uuidOf(this, 'Asset');
  }

  /** The calls of `addRef` less those of `decRef`. The engine itself counts none. */
  get refCount(): number {
    return this.references;
  }

  addRef(): this {
    this.references++;
    return this;
  }

  /** @param autoRelease Destroys the asset when the count reaches 0. */
  decRef(autoRelease = true): this {
    if (this.references > 0 && --this.references === 0 && autoRelease) this.destroy();
    return this;
  }
}
