/** Characters that are about as wide as they are tall, and between which a line may break. */
export const WIDE =
  /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]|\ufe0f/u;

const SPACE = /^[ \t\u3000\u200b]/;
const NEVER_FIRST =
  /^[\p{Pe}\p{Pf}!,.:;?%…、。，．：；！？％・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ]/u;
const NEVER_LAST = /^[\p{Ps}\p{Pi}]/u;

let segmenter: Intl.Segmenter | undefined;

/** Splits text into what a reader sees as characters, so that an emoji or an accent stays whole. */
export function graphemesOf(text: string): string[] {
  if (/^[ -~]*$/.test(text) || !Intl.Segmenter) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function mayBreak(before: string, after: string): boolean {
  if (SPACE.test(after)) return false;
  if (SPACE.test(before)) return true;
  if (NEVER_FIRST.test(after) || NEVER_LAST.test(before)) return false;
  return WIDE.test(before) || WIDE.test(after) || (before === '-' && /\p{L}/u.test(after));
}

/** Splits a paragraph wherever a line may end. Spaces stay with the word before them. */
export function wordsOf(paragraph: string): string[] {
  const words: string[] = [];
  let before = '';
  for (const grapheme of graphemesOf(paragraph)) {
    if (before === '' || mayBreak(before, grapheme)) words.push(grapheme);
    else words[words.length - 1] += grapheme;
    before = grapheme;
  }
  return words;
}

/** Fills lines with words. A word that does not fit on a line of its own is broken anywhere. */
export function wrap(words: string[], fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of words) {
    for (const piece of fits(word.trimEnd()) ? [word] : graphemesOf(word)) {
      if (line !== '' && !SPACE.test(piece) && !fits((line + piece).trimEnd())) {
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    }
  }
  lines.push(line.trimEnd());
  return lines;
}
