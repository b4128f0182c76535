import { wordsOf, wrap } from './line-breaking';
import { measurerFor } from './text-metrics';
import { outlineOf, Overflow, VerticalTextAlignment } from './text-style';
import type { TextStyle } from './text-style';

/** The share of a line that Cocos adds to a label's height, for what hangs below the baseline. */
const DESCENT = 0.26;
/** Shrinking goes on down to this share of the size that fits, if no word is then broken. */
const WHOLE_WORDS_SHRINK = 0.5;

export interface TextLine {
  readonly text: string;
  readonly width: number;
  /** Its left end and its baseline, from the node's top left, with y downward. */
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

function widest(lines: TextLine[]): number {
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
  const margin = outlineOf(style);
  const room = width - 2 * margin;
  const paragraphs = string.split(/\r\n?|\n/);
  const wraps =
    overflow === Overflow.RESIZE_HEIGHT || (overflow !== Overflow.NONE && style.enableWrapText);
  const words = wraps ? paragraphs.map(wordsOf) : null;

  function linesAt(fontSize: number): TextLine[] {
    const measure = measurerFor(style, fontSize);
    const texts = words?.flatMap((each) => wrap(each, (line) => measure(line) <= room + 1e-6));
    return (texts ?? paragraphs).map((text) => ({ text, width: measure(text), x: 0, y: 0 }));
  }

  function fits(fontSize: number): boolean {
    const lines = linesAt(fontSize);
    const lineHeight = lineHeightAt(style, fontSize);
    const needed = (lines.length - 1) * lineHeight + Math.max(lineHeight, fontSize);
    return widest(lines) <= room + 1e-6 && needed <= height - 2 * margin;
  }

  function keepsWordsWhole(fontSize: number): boolean {
    const measure = measurerFor(style, fontSize);
    return !words?.flat().some((word) => measure(word.trimEnd()) > room + 1e-6);
  }

  let { fontSize } = style;
  if (overflow === Overflow.SHRINK) {
    fontSize = largestFitting(fontSize, fits);
    const whole = largestFitting(fontSize, keepsWordsWhole);
    if (whole >= fontSize * WHOLE_WORDS_SHRINK) fontSize = whole;
  }
  const lines = linesAt(fontSize);
  const lineHeight = lineHeightAt(style, fontSize);
  if (overflow === Overflow.NONE) width = string === '' ? 0 : widest(lines) + 2 * margin;
  if (overflow === Overflow.NONE || overflow === Overflow.RESIZE_HEIGHT) {
    height = (lines.length + DESCENT) * lineHeight + 2 * margin;
  }

  const spare = height - 2 * margin - (lines.length - 1) * lineHeight - fontSize;
  const lift = style.verticalAlign === VerticalTextAlignment.BOTTOM ? DESCENT : DESCENT / 2;
  const firstBaseline = margin + (spare * style.verticalAlign) / 2 + fontSize * (1 - lift);
  lines.forEach((line, index) => {
    line.x = margin + ((width - 2 * margin - line.width) * style.horizontalAlign) / 2;
    line.y = firstBaseline + index * lineHeight;
  });
  return { lines, fontSize, width, height };
}
