import { _decorator, Asset } from '@copra/core';
import type { UITransform } from '@copra/core';
import type { Geometry2D } from '../../components/2d/geometry-2d';
import type { TextLayout } from '../../components/2d/label/text-layout';
import type { TextStyle } from '../../components/2d/label/text-style';

/** The base of the font assets, which a Label or a RichText can use in place of a system font. */
@_decorator.ccclass('cc.Font')
export class Font extends Asset {
  /** The name under which the browser knows the font, if it does. */
  _fontFamily: string | null = null;

  /** @internal Gives the width of a line, for a font that no canvas can measure. */
  _measure?(line: string, fontSize: number, spacing: number): number;
  /** @internal How far a line that ends in this character reaches beyond its measured width. */
  _overhang?(codePoint: number, fontSize: number, spacing: number): number;
  /** @internal Adds the glyphs of a font that has pictures for them. */
  __build?(out: Geometry2D, style: TextStyle, layout: TextLayout, ui: UITransform): void;
  /** @internal The advance of a character as a share of the font's size, for headless games. */
  _advanceOf?(codePoint: number): number | undefined;
}
