import { KeyCode } from '@copra/core';

/** The codes whose `KeyCode` name does not follow from their own. */
const IRREGULAR: Readonly<Record<string, string | undefined>> = {
  MINUS: 'DASH',
  BACKQUOTE: 'BACK_QUOTE',
  NUM_ADD: 'NUM_PLUS',
};

/** The `KeyCode` of a `KeyboardEvent.code`, such as `'KeyA'`; `NONE` if it has none. */
export function keyCodeOf(code: string): KeyCode {
  const name = String(code)
    .replace(/^Control/, 'Ctrl')
    .replace(/^Numpad/, 'Num')
    .replace(/([a-z])([A-Z\d])/g, '$1_$2')
    .toUpperCase();
  const value = KeyCode[(IRREGULAR[name] ?? name) as keyof typeof KeyCode];
  return typeof value === 'number' ? value : KeyCode.NONE;
}

/** The key that types each character on a US keyboard. */
const CHARACTER_KEYS: Readonly<Record<string, string | undefined>> = {
  ' ': 'Space',
  '-': 'Minus',
  '=': 'Equal',
  '[': 'BracketLeft',
  ']': 'BracketRight',
  '\\': 'Backslash',
  ';': 'Semicolon',
  "'": 'Quote',
  '`': 'Backquote',
  ',': 'Comma',
  '.': 'Period',
  '/': 'Slash',
};

/** The event's `code`. Some on-screen keyboards and remote controls send only a `key`. */
export function codeOf({ code, key = '', location }: KeyboardEvent): string {
  if (code && code !== 'Unidentified') return code;
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (/^\d$/.test(key)) return `Digit${key}`;
  if (/^(Shift|Control|Alt|Meta)$/.test(key)) return key + (location === 2 ? 'Right' : 'Left');
  return CHARACTER_KEYS[key] ?? (/^[A-Z]\w+$/.test(key) ? key : '');
}
