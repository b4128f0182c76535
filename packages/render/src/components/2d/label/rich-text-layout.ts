import type { SpriteFrame } from '../../../assets/sprite-frame';
import type { SpriteAtlas } from '../../../assets/sprite-atlas';
import { breaksOf, isRightToLeft, PICTURE, wrap } from './line-breaking';
import { parseMarkup } from './markup';
import type { MarkupImage, MarkupRun } from './markup';
import { DESCENT, SLANT } from './text-layout';
import { measurerFor } from './text-metrics';
import { isBitmap } from './text-style';
import type { FontStyle } from './text-style';

/** A RichText's properties, as layout reads them. */
export interface RichTextStyle extends Pick<FontStyle, 'font' | 'useSystemFont' | 'fontFamily'> {
  readonly string: string;
  readonly fontSize: number;
  readonly lineHeight: number;
  readonly maxWidth: number;
  readonly horizontalAlign: number;
  readonly imageAtlas: SpriteAtlas | null;
}

/** The part of one run that lies on one line. */
export interface Segment {
  readonly run: MarkupRun;
  readonly text: string;
  /** Of a picture. */
  readonly frame?: SpriteFrame;
  readonly width: number;
  readonly height: number;
  /** Its bottom left, from the node's. */
  x: number;
  y: number;
}

export interface RichTextLayout {
  readonly segments: readonly Segment[];
  readonly width: number;
  readonly height: number;
}

/** A run, with its place in the whole text. */
interface Span extends Pick<Segment, 'run' | 'frame' | 'height'> {
  readonly end: number;
  measure(text: string): number;
}

function textMeasurer(owner: RichTextStyle, { style }: MarkupRun): (text: string) => number {
  const { font, useSystemFont, fontFamily } = owner;
  const { size = owner.fontSize, bold = false, italic = false, outline } = style;
  const fontStyle = {
    font,
    useSystemFont,
    fontFamily,
    spacingX: 0,
    isBold: bold,
    isItalic: italic,
  };
  const measure = measurerFor(fontStyle, size);
  // As in Cocos, a segment is as wide as its Label.
  const extra = isBitmap(fontStyle) ? 0 : 2 * (outline?.width ?? 0) + (italic ? SLANT * size : 0);
  return (text) => measure(text) + extra;
}

function spansOf(
  owner: RichTextStyle,
  lineHeight: number,
  missing: (src: string) => void,
): [string, Span[]] {
  const spans: Span[] = [];
  let text = '';
  for (const run of parseMarkup(owner.string)) {
    const frame = run.image && owner.imageAtlas?.getSpriteFrame(run.image.src);
    if (!run.image) {
      text += run.text;
      spans.push({ run, end: text.length, height: 0, measure: textMeasurer(owner, run) });
    } else if (frame) {
      const height = run.image.height || lineHeight;
      const width = run.image.width || (height * frame.rect.width) / (frame.rect.height || 1);
      text += PICTURE;
      spans.push({ run, frame, end: text.length, height, measure: () => width });
    } else {
      missing(run.image.src);
    }
  }
  return [text, spans];
}

/** Puts a line's segments in their order from left to right. */
function inVisualOrder(segments: Segment[], rightToLeft: boolean): Segment[] {
  const stretches: Segment[][] = [];
  let opposite = false;
  for (const segment of segments) {
    const continues: boolean = opposite;
    opposite = /\p{L}/u.test(segment.text) && isRightToLeft(segment.text) !== rightToLeft;
    if (opposite && continues) stretches.at(-1)!.unshift(segment);
    else stretches.push([segment]);
  }
  return rightToLeft ? stretches.flat().reverse() : stretches.flat();
}

/** How far a picture's bottom is above its line's. */
function riseOf({ align, offsetY }: MarkupImage, height: number, lineHeight: number): number {
  const share = align === 'top' ? 1 : align === 'center' ? 0.5 : 0;
  return (DESCENT / 2) * lineHeight + share * (lineHeight - height) + offsetY;
}

/** @param missing Is called for each picture that the atlas lacks. */
export function layOutRichText(
  owner: RichTextStyle,
  missing: (src: string) => void,
): RichTextLayout {
  const { maxWidth } = owner;
  const lineHeight = owner.lineHeight || owner.fontSize;
  const [text, spans] = spansOf(owner, lineHeight, missing);
  const spanAt = new Uint32Array(text.length);
  spans.forEach(({ end }, i) => spanAt.fill(i, spans[i - 1]?.end ?? 0, end));

  function segmentsIn(start: number, end: number): Segment[] {
    const segments: Segment[] = [];
    for (let at = start; at < end;) {
      const span = spans[spanAt[at]];
      const part = text.slice(at, Math.min(end, span.end));
      const { run, frame, height } = span;
      segments.push({ run, frame, height, text: part, width: span.measure(part), x: 0, y: 0 });
      at += part.length;
    }
    return segments;
  }
  const widthOf = (line: Segment[]): number => line.reduce((sum, { width }) => sum + width, 0);

  let next = 0;
  const lines = text.split('\n').flatMap((paragraph) => {
    const base = next;
    next += paragraph.length + 1;
    const part = (start: number, end: number): Segment[] => segmentsIn(base + start, base + end);
    const ranges =
      maxWidth > 0
        ? wrap(paragraph, breaksOf(paragraph), maxWidth, (start, end) => widthOf(part(start, end)))
        : [{ start: 0, end: paragraph.length }];
    const rightToLeft = isRightToLeft(paragraph);
    return ranges.map(({ start, end }) => inVisualOrder(part(start, end), rightToLeft));
  });

  const width = maxWidth || lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
  lines.forEach((line, index) => {
    let x = ((width - widthOf(line)) * owner.horizontalAlign) / 2;
    const y = (lines.length - 1 - index) * lineHeight;
    for (const segment of line) {
      const { image, style } = segment.run;
      segment.x = x + (image?.offsetX ?? 0);
      segment.y =
        y + (image ? riseOf(image, segment.height, lineHeight) : -(style.outline?.width ?? 0));
      x += segment.width;
    }
  });
  return { segments: lines.flat(), width, height: (lines.length + DESCENT) * lineHeight };
}
