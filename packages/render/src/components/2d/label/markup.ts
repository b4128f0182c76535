import { Color } from '@copra/core';

/** What the open tags say about a stretch of text. */
export interface MarkupStyle {
  readonly color?: Readonly<Color>;
  readonly size?: number;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly outline?: { readonly color: Readonly<Color>; readonly width: number };
  /** The name of the method that a tap calls, and its second argument. */
  readonly click?: string;
  readonly param?: string;
}

export interface MarkupImage {
  readonly src: string;
  readonly width?: number;
  readonly height?: number;
  readonly align?: string;
  readonly offsetX: number;
  readonly offsetY: number;
}

/** Text in one style, or else a picture. */
export interface MarkupRun {
  readonly style: MarkupStyle;
  readonly text: string;
  readonly image?: MarkupImage;
}

type Attributes = Partial<Record<string, string>>;

/** Markup may come from a player, so no size in it may overflow the layout. */
const MAX_LENGTH = 10_000;
const TAG = /<([^<>]*)>/;
const ATTRIBUTE = /([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function colorOf(value = ''): Readonly<Color> | undefined {
  if (/^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value)) {
    const digits = value.replace('#', '');
    return new Color(`#${digits.length < 6 ? digits.replace(/./g, '$&$&') : digits}`);
  }
  const constant: unknown = Reflect.get(Color, value.toUpperCase());
  return constant instanceof Color ? constant : undefined;
}

/** Undefined for anything but a number from 0 to `MAX_LENGTH`. */
function lengthOf(value = ''): number | undefined {
  const length = parseFloat(value);
  return length >= 0 && length <= MAX_LENGTH ? length : undefined;
}

function styleOf(name: string, attributes: Attributes, outer: MarkupStyle): MarkupStyle {
  const { color, size, width, click, param } = attributes;
  const style = click ? { ...outer, click, param } : outer;
  if (name === 'color') return { ...style, color: colorOf(color) ?? style.color };
  if (name === 'size') return { ...style, size: lengthOf(size) || style.size };
  if (name === 'b') return { ...style, bold: true };
  if (name === 'i') return { ...style, italic: true };
  if (name === 'u') return { ...style, underline: true };
  if (name !== 'outline') return style;
  return {
    ...style,
    outline: { color: colorOf(color) ?? Color.WHITE, width: lengthOf(width) ?? 1 },
  };
}

function imageOf({ src = '', width, height, align, offset = '' }: Attributes): MarkupImage {
  // One number alone is the offset upward.
  const shift = offset.split(',').map((part) => (Math.abs(+part) <= MAX_LENGTH ? +part : 0));
  const [offsetX, offsetY] = shift.length > 1 ? shift : [0, shift[0]];
  return { src, width: lengthOf(width), height: lengthOf(height), align, offsetX, offsetY };
}

/**
 * Reads the markup of a RichText. Any text is valid: a closing tag ends the latest open tag, and an
 * unknown tag has no effect.
 */
export function parseMarkup(markup: string): MarkupRun[] {
  const runs: MarkupRun[] = [];
  const open: MarkupStyle[] = [];
  // Text and the insides of tags alternate.
  markup.split(TAG).forEach((part, index) => {
    const outer = open.at(-1) ?? {};
    if (index % 2 === 0) {
      const text = part.replace(/&(lt|gt|amp|quot|apos);/g, (_, name: string) => ENTITIES[name]);
      if (text) runs.push({ style: outer, text: text.replace(/\r\n?/g, '\n') });
      return;
    }
    const tag = part.trim();
    if (tag.startsWith('/')) return void open.pop();
    const isEmpty = tag.endsWith('/');
    const pairs = Array.from((isEmpty ? tag.slice(0, -1) : tag).matchAll(ATTRIBUTE), (match) => [
      match[1].toLowerCase(),
      match[2] ?? match[3] ?? match[4],
    ]);
    const name = pairs[0]?.[0] ?? '';
    const attributes = Object.fromEntries(pairs) as Attributes;
    const style = styleOf(name, attributes, outer);
    if (name === 'img') runs.push({ style, text: '', image: imageOf(attributes) });
    else if (!isEmpty) open.push(style);
    else if (name === 'br') runs.push({ style, text: '\n' });
  });
  return runs;
}
