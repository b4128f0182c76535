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
