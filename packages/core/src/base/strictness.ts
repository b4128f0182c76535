import { isInScript } from './script-scope';
import { warnOnce } from './log';

let strict = true;

export function setStrict(value: boolean): void {
  strict = value;
}

/** False in a game that was started with `strict: false`, as every Cocos project is. */
export function isStrict(): boolean {
  return strict;
}

/** The innermost place of a stack that lies in a project's script, such as `assets/Player.ts:12`. */
function scriptIn(stack = ''): string | undefined {
  for (const line of stack.split('\n').slice(1)) {
    if (/node_modules|[\\/](src|dist)[\\/]assets[\\/]/.test(line)) continue;
    const place = /(?:^|[\s(@\\/])(assets[\\/].*\.[cm]?[jt]s:\d+)/.exec(line)?.[1];
    if (place) return place.replaceAll('\\', '/');
  }
  return undefined;
}

/**
 * Deals with a careless call that Cocos survives. A strict game throws `error`. Any other game
 * warns once, and the caller goes on: it keeps the old value, or clamps or converts the new one.
 */
export function refuse(error: Error): void {
  // A test may import a project's script before its game starts.
  if (strict && !isInScript()) throw error;
  // Numbers are left out of the key, so that a call in each frame or on each bullet warns once.
  const key = error.message.split(', but got')[0].replace(/\d+/g, '');
  warnOnce(() => {
    const script = scriptIn(error.stack);
    return script ? `${script}: ${error.message}` : error.message;
  }, key);
}
