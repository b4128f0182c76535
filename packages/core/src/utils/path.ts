// The `path` namespace: the parts of a path or an address. A query after `?` is no part of a name.

const withoutQuery = (path: string): string => path.split('?')[0];

/** Joins parts with single slashes. */
export function join(...parts: string[]): string {
  return parts.reduce((path, part) => (path ? `${path}/${part}` : part).replace(/[\\/]+$/, ''), '');
}

/** The ending with its dot, such as `.png`, or an empty string. */
export function extname(path: string): string {
  return /\.[^.\\/]*$/.exec(withoutQuery(path))?.[0] ?? '';
}

/** The path without its ending. */
export function mainFileName(path: string): string {
  return path.replace(/\.[^.\\/]*$/, '');
}

/** The last part, without `ending` if it has that. */
export function basename(path: string, ending = ''): string {
  const name =
    withoutQuery(path)
      .replace(/[\\/]+$/, '')
      .split(/[\\/]/)
      .pop() ?? '';
  const hasEnding = ending && name.toLowerCase().endsWith(ending.toLowerCase());
  return hasEnding ? name.slice(0, -ending.length) : name;
}

/** All but the last part. */
export function dirname(path: string): string {
  return withoutQuery(path).replace(/[\\/]?[^\\/]*$/, '');
}

export function changeExtname(path: string, ending = ''): string {
  return mainFileName(withoutQuery(path)) + ending + path.slice(withoutQuery(path).length);
}
