import { _decorator } from '@copra/core';
import { Font } from './font';

/** A TrueType or OpenType font, which the browser draws. */
@_decorator.ccclass('cc.TTFFont')
export class TTFFont extends Font {
  /** @internal */
  _face: FontFace | null = null;

  /** The name under which the browser knows the font. Assign it for a font that CSS has loaded. */
  get _nativeAsset(): string | null {
    return this._fontFamily;
  }
  set _nativeAsset(value: string | null) {
    this._fontFamily = value;
  }

  /** @internal */
  override _onPreDestroy(): void {
    if (this._face) document.fonts.delete(this._face);
    this._face = this._fontFamily = null;
  }
}
