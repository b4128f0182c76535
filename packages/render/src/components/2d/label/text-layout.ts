import { isCocosProject } from '@copra/core/internal';
import { breaksOf, isRightToLeft, SLACK, wrap } from './line-breaking';
import type { LineRange } from './line-breaking';
import { measurerFor } from './text-metrics';
import { isBitmap, outlineOf, Overflow, VerticalTextAlignment } from './text-style';
import type { TextStyle } from './text-style';

/** The share of a line that Cocos adds to a label's height, for what hangs below the baseline. */
export const DESCENT = 0.26;
/** The share of the font's size that Cocos adds to the width of italic text: the tangent of 12°. */
export const SLANT = 0.21255656167;
/** Shrinking goes on down to this share of the size that fits, if no word is then broken. */
const WHOLE_WORDS_SHRINK = 0.5;

export interface TextLine {
  readonly text: string;
  readonly width: number;
  readonly rightToLeft: boolean;
  /** Its left end and its baseline, from the node's top left. For a bitmap font, y is its top. */
  x: number;
  y: number;
}

export interface TextLayout {
  readonly lines: readonly TextLine[];
  readonly fontSize: number;
  /** The size that the node is to have. */
  readonly width: number;
  readonly height: number;
}

function lineHeightAt(style: TextStyle, fontSize: number): number {
  return style.lineHeight === 0 ? fontSize : style.lineHeight * (fontSize / style.fontSize || 1);
}

function widest(lines: readonly { width: number }[]): number {
  return lines.reduce((width, line) => Math.max(width, line.width), 0);
}

/** The largest size up to `most` that `fits`: `most` itself, or a whole number from 1 up. */
function largestFitting(most: number, fits: (fontSize: number) => boolean): number {
  if (most <= 1 || fits(most)) return most;
  let low = 1;
  for (let high = Math.ceil(most); high - low > 1;) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Breaks a label's text into lines, and places them in a node of the given size. */
export function layOutText(style: TextStyle, width: number, height: number): TextLayout {
  const { overflow, string } = style;
  const bitmap = isBitmap(style);
  const margin = outlineOf(style);
  const room = width - 2 * margin;
  const paragraphs = string.split(/\r\n?|\n/);
  const wraps =
    overflow === Overflow.RESIZE_HEIGHT || (overflow !== Overflow.NONE && style.enableWrapText);
  const breaks = wraps ? paragraphs.map(breaksOf) : null;

  function overhangOf(text: string, end: number, fontSize: number): number {
    return style.font?._overhang?.(text.charCodeAt(end - 1), fontSize, style.spacingX) ?? 0;
  }

  /** The lines of each paragraph. */
  function rangesAt(fontSize: number, measure = measurerFor(style, fontSize)): LineRange[][] {
    return paragraphs.map((text, i) => {
      const overhangAt = (end: number): number => overhangOf(text, end, fontSize);
      const measurePart = (start: number, end: number): number => measure(text.slice(start, end));
      if (breaks) return wrap(text, breaks[i], room, measurePart, overhangAt);
      const end = text.length;
      return [{ start: 0, end, width: measure(text) + overhangAt(end), splitsWord: false }];
    });
  }

  function fits(fontSize: number): boolean {
    const ranges = rangesAt(fontSize).flat();
    const lineHeight = lineHeightAt(style, fontSize);
    // Cocos lets glyphs that are taller than their line reach out of the node.
    const last = isCocosProject() ? lineHeight : Math.max(lineHeight, fontSize);
    const needed = (ranges.length - 1) * lineHeight + last;
    return widest(ranges) <= room + SLACK && needed <= height - 2 * margin + SLACK;
  }

  function keepsWordsWhole(fontSize: number): boolean {
    return !rangesAt(fontSize).some((each) => each.some((r) => r.splitsWord));
  }

  let { fontSize } = style;
  if (overflow === Overflow.SHRINK) {
    fontSize = largestFitting(fontSize, fits);
    // Cocos breaks the word instead, and its projects were laid out to suit that.
    const whole = wraps && !isCocosProject() ? largestFitting(fontSize, keepsWordsWhole) : fontSize;
    if (whole >= fontSize * WHOLE_WORDS_SHRINK) fontSize = whole;
  }
  const measure = measurerFor(style, fontSize);
  const lines = rangesAt(fontSize, measure).flatMap((ranges, i) => {
    const rightToLeft = isRightToLeft(paragraphs[i]);
    return ranges.map(({ start, end }): TextLine => {
      const text = paragraphs[i].slice(start, end);
      const reach = measure(text) + overhangOf(text, text.length, fontSize);
      return { text, width: reach, rightToLeft, x: 0, y: 0 };
    });
  });
  const lineHeight = lineHeightAt(style, fontSize);
  if (overflow === Overflow.NONE) {
    width = widest(lines) + 2 * margin + (style.isItalic && !bitmap ? SLANT * fontSize : 0);
  }
  if (overflow === Overflow.NONE || overflow === Overflow.RESIZE_HEIGHT) {
    height = (lines.length + (bitmap ? 0 : DESCENT)) * lineHeight + 2 * margin;
  }

  const spare = height - 2 * margin - (lines.length - 1) * lineHeight - fontSize;
  const lift = style.verticalAlign === VerticalTextAlignment.BOTTOM ? DESCENT : DESCENT / 2;
  const firstY = margin + (spare * style.verticalAlign) / 2 + (bitmap ? 0 : fontSize * (1 - lift));
  lines.forEach((line, index) => {
    line.x = margin + ((width - 2 * margin - line.width) * style.horizontalAlign) / 2;
    line.y = firstY + index * lineHeight;
  });
  return { lines, fontSize, width, height };
}
