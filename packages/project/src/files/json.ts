export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is an object, or else an empty one. Saved files may hold anything anywhere. */
export const asObject = (value: unknown): Fields => (isObject(value) ? value : {});

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The value if it has the type of the fallback, or else the fallback. */
export function valueOr(value: unknown, fallback: number): number;
export function valueOr(value: unknown, fallback: string): string;
export function valueOr(value: unknown, fallback: boolean): boolean;
export function valueOr(value: unknown, fallback: unknown): unknown {
  const fits =
    typeof fallback === 'number' ? Number.isFinite(value) : typeof value === typeof fallback;
  return fits ? value : fallback;
}

/** Drops a BOM, and reads UTF-16 if the BOM says so. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** @throws With the cause and the line. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(explainFailure(text, (error as Error).message), { cause: error });
  }
}

function explainFailure(text: string, message: string): string {
  const lineAt = (index: number) => text.slice(0, index).split('\n').length;
  const conflict = text.search(/^(<{7}|={7}|>{7})/m);
  if (conflict >= 0)
    return `The file has an unresolved merge conflict at line ${lineAt(conflict)}.`;
  const length = text.trimEnd().length;
  if (length === 0) return 'The file is empty.';
  const position = positionIn(text, message);
  if (position >= length || message.includes('end of JSON')) {
    return `The file is cut off at line ${lineAt(length)}.`;
  }
  const place = position >= 0 ? ` at line ${lineAt(position)}` : '';
  const reason = message.replace(/ in JSON at position.*|, (\.{3})?".* is not valid JSON$/s, '');
  return `The file is not valid JSON${place}: ${reason}.`;
}

/** V8 gives the position, or quotes the text from ten characters before it. */
function positionIn(text: string, message: string): number {
  const [, token, cut, quote] = /token '(.)', (\.{3})?"(.*)"\.* is not/s.exec(message) ?? [];
  if (!quote) return Number(/at position (\d+)/.exec(message)?.[1] ?? -1);
  return text.indexOf(quote) + (cut ? 10 : quote.indexOf(token));
}

/** The uuid of each `{ __uuid__ }` in a value. */
export function uuidsIn(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value !== 'object' || value === null) return found;
  const uuid = (value as Fields).__uuid__;
  if (typeof uuid === 'string') return found.add(uuid);
  for (const item of Array.isArray(value) ? value : Object.values(value)) uuidsIn(item, found);
  return found;
}
