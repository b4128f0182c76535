import { isCocosProject } from '@copra/core/internal';
import type { Font } from '../../../assets/fonts/font';
import { estimateWidth } from './estimated-widths';
import { graphemesOf } from './line-breaking';
import { isLetterwise, outlineOf } from './text-style';
import type { FontStyle } from './text-style';

export type TextContext = OffscreenCanvasRenderingContext2D;

let measuring: TextContext | null | undefined;

/** Null where there is no canvas to draw text on. */
export function createTextContext(): TextContext | null {
  if (typeof OffscreenCanvas === 'undefined') return null;
  // A canvas in main memory is quicker to make and to upload than one on the GPU.
  return new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
}

/** A name such as `Press Start 2P` is not valid CSS without quotes. */
function quoted(families: string): string {
  return families
    .split(',')
    .map((name) => name.trim().replace(/["'\\]/g, ''))
    .map((name) => (/^[a-z][a-z-]*$/.test(name) ? name : `"${name}"`))
    .join();
}

function outlineFontOf({ font, useSystemFont }: FontStyle): Font | null {
  return useSystemFont ? null : font;
}

/** Cocos spaces only single characters, and its projects keep the value when the font is changed. */
function spacingOf(style: FontStyle): number {
  if (isLetterwise(style)) return style.spacingX + 2 * outlineOf(style);
  return isCocosProject() ? 0 : style.spacingX;
}

/** The value of the CSS property `font`. */
export function cssFontOf(style: FontStyle, fontSize: number): string {
  const variant = isLetterwise(style)
    ? ''
    : `${style.isItalic ? 'italic ' : ''}${style.isBold ? 'bold ' : ''}`;
  const family = outlineFontOf(style)?._fontFamily ?? (style.fontFamily || 'Arial');
  return `${variant}${fontSize}px ${quoted(family)},sans-serif`;
}

export function applyFont(context: TextContext, style: FontStyle, fontSize: number): void {
  context.font = cssFontOf(style, fontSize);
  context.letterSpacing = `${spacingOf(style)}px`;
  context.fontKerning = isLetterwise(style) ? 'none' : 'auto';
  // Without hinting, text is as wide when it is drawn larger as when it was measured. But that
  // also turns on kerning around spaces, which a project's sizes do not include.
  context.textRendering = isCocosProject() ? 'auto' : 'geometricPrecision';
}

/** The measurer whose font the measuring canvas has. */
let current: unknown = null;

function uncachedMeasurer(style: FontStyle, fontSize: number): (text: string) => number {
  const { font } = style;
  if (font?._measure) return (text) => font._measure!(text, fontSize, style.spacingX);
  const context = (measuring ??= createTextContext());
  if (context) {
    return function measure(text) {
      if (current !== measure) applyFont(context, style, fontSize);
      current = measure;
      return context.measureText(text).width;
    };
  }
  const own = outlineFontOf(style);
  const spacing = spacingOf(style);
  const isBold = style.isBold && !isLetterwise(style);
  return (text) => {
    let width = 0;
    for (const each of graphemesOf(text)) {
      const advance = own?._advanceOf?.(each.codePointAt(0)!) ?? estimateWidth(each, isBold);
      width += advance * fontSize + spacing;
    }
    return width;
  };
}

/** A function that gives the width of a text, and remembers those that it has measured. */
export function measurerFor(style: FontStyle, fontSize: number): (text: string) => number {
  const measure = uncachedMeasurer(style, fontSize);
  const known = new Map([['', 0]]);
  return (text) => {
    let width = known.get(text);
    if (width === undefined) known.set(text, (width = measure(text)));
    return width;
  };
}
