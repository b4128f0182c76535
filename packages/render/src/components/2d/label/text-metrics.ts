import { graphemesOf, WIDE } from './line-breaking';
import type { TextStyle } from './text-style';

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

export function applyFont(context: TextContext, style: TextStyle, fontSize: number): void {
  const variant = `${style.isItalic ? 'italic ' : ''}${style.isBold ? 'bold ' : ''}`;
  context.font = `${variant}${fontSize}px ${quoted(style.fontFamily)},sans-serif`;
  context.letterSpacing = `${style.spacingX}px`;
  // Without hinting, text is as wide when it is drawn larger as when it was measured.
  context.textRendering = 'geometricPrecision';
}

/** Roughly how wide a character of a sans-serif font is, as a share of the font's size. */
function estimate(grapheme: string): number {
  if (WIDE.test(grapheme)) return 1;
  if (/[ !',./:;I[\]fijlt|()r-]/.test(grapheme)) return 0.27;
  if (/[MWm@%]/.test(grapheme)) return 0.87;
  return /[\p{Lu}w&]/u.test(grapheme) ? 0.69 : 0.55;
}

/** A function that gives the width of a line. It is good until the next call. */
export function measurerFor(style: TextStyle, fontSize: number): (line: string) => number {
  const context = (measuring ??= createTextContext());
  if (context) {
    applyFont(context, style, fontSize);
    return (line) => context.measureText(line).width;
  }
  const size = fontSize * (style.isBold ? 1.06 : 1);
  return (line) =>
    graphemesOf(line).reduce((width, each) => width + estimate(each) * size + style.spacingX, 0);
}
