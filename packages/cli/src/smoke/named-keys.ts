import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeyCode, macro } from '@copra/cc';
import type { ImportedProject } from '@copra/project';

const DOM_CODE =
  /(?<=['"])(Key[A-Z]|Digit\d|Arrow(Left|Right|Up|Down)|Space|Enter|Escape)(?=['"])/g;

/** The `KeyboardEvent.code` of a KeyCode's name: `ARROW_UP` gives `ArrowUp`. */
function codeOf(name: string): string {
  const code = name.toLowerCase().replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
  return code
    .replace(/^Ctrl/, 'Control')
    .replace(/^Num(?!Lock)/, 'Numpad')
    .replace(/^Dash$/, 'Minus');
}

/** The keys that a project's scripts name, as `KeyboardEvent.code` values. */
export function namedKeys({ root, scripts }: ImportedProject): string[] {
  const keys = new Set<unknown>();
  const codes: string[] = [];
  for (const { path } of scripts) {
    const source = readFileSync(join(root, path), 'utf8');
    for (const [, name] of source.matchAll(/\bKeyCode\.(\w+)/g))
      keys.add(Reflect.get(KeyCode, name));
    for (const [, name] of source.matchAll(/\bKEY\.(\w+)/g)) keys.add(Reflect.get(macro.KEY, name));
    if (/addEventListener\(\s*['"]key/.test(source)) codes.push(...(source.match(DOM_CODE) ?? []));
    if (!source.includes('keyCode')) continue;
    for (const [, code] of source.matchAll(/(?:keyCode\s*===?|case)\s*(\d+)/g)) keys.add(+code);
  }
  const names = [...keys].flatMap(
    (key) => (typeof key === 'number' && key > 0 && KeyCode[key]) || [],
  );
  return [...new Set([...names.map(codeOf), ...codes])].sort();
}
