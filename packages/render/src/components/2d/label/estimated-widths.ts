import { WIDE } from './line-breaking';

// Arial's advances from the space to the tilde, in thousandths of the font's size.
// prettier-ignore
const REGULAR = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
  556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
  611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
  667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
  222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
// prettier-ignore
const BOLD = [
  278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
  556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
  611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
  667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
  278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];

/** How wide a character of Arial is, as a share of the font's size. Beyond ASCII it is a guess. */
export function estimateWidth(grapheme: string, bold: boolean): number {
  const widths = bold ? BOLD : REGULAR;
  if (grapheme.length === 1 && grapheme >= ' ' && grapheme <= '~') {
    return widths[grapheme.charCodeAt(0) - 32] / 1000;
  }
  if (WIDE.test(grapheme)) return 1;
  if (/^[\p{Cf}\p{M}]/u.test(grapheme)) return 0;
  // A letter with an accent is as wide as one without, and a no-break space as a space.
  const plain: number | undefined = widths[grapheme.normalize('NFKD').charCodeAt(0) - 32];
  return plain ? plain / 1000 : /\p{Lu}/u.test(grapheme) ? 0.69 : 0.55;
}
