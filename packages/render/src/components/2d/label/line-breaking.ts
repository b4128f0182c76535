/** Characters that are about as wide as they are tall, and between which a line may break. */
export const WIDE =
  /[\p{sc=Han}\p{sc=Hangul}\u3000-\u31ff\uff01-\uff60\p{Emoji_Presentation}]|\ufe0f/u;
/** Stands for a picture in a line of text. */
export const PICTURE = '\ufffc';

const SPACE = /[ \t\u1680\u2000-\u2006\u2008-\u200b\u205f\u3000]/;
/** No-break spaces and joiners, which hold on to both neighbours. */
const GLUE = /[\u00a0\u2007\u2011\u202f\u2060\ufeff]/;
/** Half-width katakana and pictures break like wide characters. */
const BREAKS_ANYWHERE = /[\uff61-\uff9f\ufffc]/;
const NEVER_FIRST =
  /^[\p{Pe}\p{Pf}!,.:;?%‰°′″℃‥…‼⁇⁈⁉‐–、。，．：；！？％・〜～゠ー々〻ゝゞヽヾ゛゜ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿ｡､･ｧ-ｰ]/u;
const NEVER_LAST = /^[\p{Ps}\p{Pi}$£¥€＄￡￥]/u;
const DASH = /[-‐–—]/;
/** Runs of the scripts that put no spaces between words, which only a dictionary can split. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
/** Latin, Greek, Cyrillic and CJK text without combining marks. Each code unit is a character. */
const SIMPLE =
  /^[ -\u02ff\u0370-\u0482\u2010-\u2027\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u3400-\u9fff\uac00-\ud7a3\uff01-\uff9d\ufffc]*$/;
/** A letter that is written from right to left, before any other letter. */
const STARTS_RIGHT_TO_LEFT =
  /^[^\p{L}\u200e\u200f]*[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** `Intl.Segmenter` takes quadratic time, so it gets long text in pieces. */
const CHUNK = 512;
/** A line may be this much too long, since Cocos saves sizes with two decimals. */
export const SLACK = 0.01;

const segmenters: Partial<Record<'grapheme' | 'word', Intl.Segmenter>> = {};

function segmentsOf(text: string, granularity: 'grapheme' | 'word'): string[] {
  if (!Intl.Segmenter) return text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const segmenter = (segmenters[granularity] ??= new Intl.Segmenter(undefined, { granularity }));
  const segments: string[] = [];
  for (let at = 0; at < text.length;) {
    const chunk = Array.from(segmenter.segment(text.slice(at, at + CHUNK)), (each) => each.segment);
    // The end of a chunk may cut a segment, or half of a surrogate pair that extends one.
    if (at + CHUNK < text.length && chunk.length > 2) chunk.length -= 2;
    for (const segment of chunk) at += segment.length;
    segments.push(...chunk);
  }
  return segments;
}

/** Splits text into what a reader sees as characters, so that an emoji or an accent stays whole. */
export function graphemesOf(text: string): string[] {
  return SIMPLE.test(text) ? text.split('') : segmentsOf(text, 'grapheme');
}

/** Whether a paragraph runs from right to left. Its first letter decides, as with `dir=auto`. */
export function isRightToLeft(paragraph: string): boolean {
  return STARTS_RIGHT_TO_LEFT.test(paragraph);
}

function breaksAround(grapheme: string): boolean {
  return WIDE.test(grapheme) || BREAKS_ANYWHERE.test(grapheme);
}

function mayBreak(before: string, after: string, betweenWords: boolean): boolean {
  if (SPACE.test(after)) return false;
  if (SPACE.test(before)) return true;
  if (GLUE.test(before) || GLUE.test(after)) return false;
  if (NEVER_FIRST.test(after) || NEVER_LAST.test(before)) return false;
  if (betweenWords || breaksAround(before) || breaksAround(after)) return true;
  return DASH.test(before) && /\p{L}/u.test(after);
}

/** The offsets at which a line may end, the last being the paragraph's length. */
export function breaksOf(paragraph: string): number[] {
  const wordStarts = new Set<number>();
  for (const { 0: run, index } of paragraph.matchAll(UNSPACED)) {
    let at = index;
    for (const word of segmentsOf(run, 'word').slice(0, -1)) wordStarts.add((at += word.length));
  }
  const breaks: number[] = [];
  let at = 0;
  let before = '';
  for (const grapheme of graphemesOf(paragraph)) {
    if (at > 0 && mayBreak(before, grapheme, wordStarts.has(at))) breaks.push(at);
    at += grapheme.length;
    before = grapheme;
  }
  breaks.push(at);
  return breaks;
}

/** A line, as offsets into its paragraph. It ends before its trailing spaces. */
export interface LineRange {
  readonly start: number;
  readonly end: number;
  /** The sum of its words' widths, which leaves out kerning between them. */
  readonly width: number;
  /** Whether it ends inside a word. */
  readonly splitsWord: boolean;
}

/**
 * Fills lines of the width `room` with words, in linear time. A word that does not fit on a line of
 * its own is broken between any two characters.
 *
 * @param breaks The result of `breaksOf`.
 * @param measure Gives the width of a part of the paragraph.
 * @param overhangAt Gives what a line adds to that width by ending at an offset.
 */
export function wrap(
  paragraph: string,
  breaks: readonly number[],
  room: number,
  measure: (start: number, end: number) => number,
  overhangAt: (end: number) => number = () => 0,
): LineRange[] {
  const lines: LineRange[] = [];
  let start = 0;
  let end = 0;
  let width = 0;
  /** The width up to the next piece, with the trailing spaces. */
  let pen = 0;

  function endOfInk(from: number, to: number): number {
    while (to > from && SPACE.test(paragraph[to - 1])) to--;
    return to;
  }

  function place(from: number, to: number, splitsWord: boolean): void {
    const inkEnd = endOfInk(from, to);
    if (inkEnd > from) {
      const ink = measure(from, inkEnd);
      const overhang = overhangAt(inkEnd);
      const limit = room + SLACK - overhang;
      let reach = pen + ink;
      // Kerning and ligatures may still make the whole line fit.
      if (reach > limit && from > start) reach = measure(start, inkEnd);
      if (reach > limit && from > start) {
        lines.push({ start, end, width, splitsWord });
        start = from;
        reach = ink;
      }
      end = inkEnd;
      pen = reach;
      width = reach + overhang;
    }
    if (to > inkEnd) pen += measure(inkEnd, to);
  }

  let from = 0;
  for (const to of breaks) {
    const inkEnd = endOfInk(from, to);
    if (measure(from, inkEnd) + overhangAt(inkEnd) <= room + SLACK) {
      place(from, to, false);
    } else {
      let at = from;
      for (const { length } of graphemesOf(paragraph.slice(from, to))) {
        place(at, at + length, at > from);
        at += length;
      }
    }
    from = to;
  }
  lines.push({ start, end, width, splitsWord: false });
  return lines;
}
