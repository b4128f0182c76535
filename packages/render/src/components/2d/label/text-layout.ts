import { isCocosProject } from '@copra/core/internal';
import { breaksOf, isRightToLeft, SLACK, wrap } from './line-breaking';
import type { LineRange } from './line-breaking';
import { measurerFor } from './text-metrics';
import {
  isBitmap,
  isLetterwise,
  isLinewise,
  outlineOf,
  Overflow,
  VerticalTextAlignment,
} from './text-style';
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
  /** What the lines are scaled by. Cocos squeezes text, so that its shadow fits into the node too. */
  readonly scaleX: number;
  readonly scaleY: number;
}

/** The room between the lines and each edge of the label. */
function paddingOf(style: TextStyle): Record<'left' | 'right' | 'top' | 'bottom', number> {
  const margin = outlineOf(style);
  const padding = { left: margin, right: margin, top: margin, bottom: margin };
  // Each character's advance includes its outline.
  if (isLetterwise(style)) padding.right = 0;
  if (!isCocosProject() || !isLinewise(style)) return padding;
  if (style.enableShadow) {
    const { shadowBlur, shadowOffset: offset } = style;
    padding.left += Math.max(0, shadowBlur - offset.x);
    padding.right += Math.max(0, shadowBlur + offset.x);
    padding.top += Math.max(0, shadowBlur + offset.y);
    padding.bottom += Math.max(0, shadowBlur - offset.y);
  }
  if (style.isItalic) padding.right += SLANT * style.fontSize;
  return padding;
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
  const isCocos = isCocosProject();
  const linewise = isLinewise(style);
  const margin = outlineOf(style);
  const padding = paddingOf(style);
  const across = padding.left + padding.right;
  const down = padding.top + padding.bottom;
  const paragraphs = string.split(/\r\n?|\n/);
  const wraps =
    overflow === Overflow.RESIZE_HEIGHT || (overflow !== Overflow.NONE && style.enableWrapText);
  const breaks = wraps ? paragraphs.map(breaksOf) : null;
  // Cocos leaves no room for the padding when it wraps, or when it fits lines into a height.
  const room = isCocos && wraps ? width : width - across;
  const headroom = isCocos ? height : height - down;

  function overhangOf(text: string, end: number, fontSize: number): number {
    if (isLetterwise(style)) return end > 0 ? -style.spacingX : 0;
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
    const last = isCocos ? lineHeight : Math.max(lineHeight, fontSize);
    const needed = (ranges.length - 1) * lineHeight + last;
    return widest(ranges) <= room + SLACK && needed <= headroom + SLACK;
  }

  function keepsWordsWhole(fontSize: number): boolean {
    return !rangesAt(fontSize).some((each) => each.some((r) => r.splitsWord));
  }

  let { fontSize } = style;
  if (overflow === Overflow.SHRINK) {
    // Where there is room, wrapped text comes out one size larger in Cocos.
    const grows = isCocos && wraps && linewise && fontSize > 0;
    fontSize = largestFitting(grows ? Math.floor(fontSize) + 1 : fontSize, fits);
    // Cocos breaks the word instead, and its projects were laid out to suit that.
    const whole = wraps && !isCocos ? largestFitting(fontSize, keepsWordsWhole) : fontSize;
    if (whole >= fontSize * WHOLE_WORDS_SHRINK) fontSize = whole;
  }
  const measure = measurerFor(style, fontSize);
  const lines = rangesAt(fontSize, measure).flatMap((ranges, i) => {
    const rightToLeft = isRightToLeft(paragraphs[i]);
    return ranges.map(({ start, end }): TextLine => {
      let text = paragraphs[i].slice(start, end);
      // In Cocos, a space at the end of a paragraph's first line counts for its alignment.
      const hasSpace = isCocos && linewise && start === 0 && paragraphs[i][end] === ' ';
      if (hasSpace && measure(`${text} `) <= room) text += ' ';
      const reach = measure(text) + overhangOf(text, text.length, fontSize);
      return { text, width: reach, rightToLeft, x: 0, y: 0 };
    });
  });
  const lineHeight = lineHeightAt(style, fontSize);
  // The size in which the lines are placed, before they are squeezed.
  let fullWidth = width;
  let fullHeight = height;
  if (overflow === Overflow.NONE) {
    const slant = style.isItalic && linewise ? SLANT * fontSize : 0;
    width = widest(lines) + (linewise ? 2 * margin + slant : across);
    fullWidth = isCocos ? widest(lines) + across : width;
  }
  if (overflow === Overflow.NONE || overflow === Overflow.RESIZE_HEIGHT) {
    const textHeight = (lines.length + (linewise ? DESCENT : 0)) * lineHeight;
    height = textHeight + 2 * margin;
    fullHeight = textHeight + down;
  }

  const spare = fullHeight - (linewise ? down : 0) - (lines.length - 1) * lineHeight - fontSize;
  const isLow = linewise && style.verticalAlign === VerticalTextAlignment.BOTTOM;
  const ascent = isBitmap(style) ? 0 : fontSize * (1 - (isLow ? DESCENT : DESCENT / 2));
  const firstY = padding.top + (spare * style.verticalAlign) / 2 + ascent;
  // Cocos paints on a canvas of whole units, and stretches that over the node.
  const stretch = isCocos && linewise && fullHeight >= 1 ? fullHeight / Math.floor(fullHeight) : 0;
  lines.forEach((line, index) => {
    const y = firstY + index * lineHeight;
    line.x = padding.left + ((fullWidth - across - line.width) * style.horizontalAlign) / 2;
    line.y = stretch ? Math.round(y) * stretch : y;
  });
  const scaleX = fullWidth > width + SLACK && width > 0 ? width / fullWidth : 1;
  const scaleY = fullHeight > height + SLACK && height > 0 ? height / fullHeight : 1;
  return { lines, fontSize, width, height, scaleX, scaleY };
}
