import { addOldNames, GLOBAL_ONLY } from './old-names';
import { placeholder } from './placeholder';

/** The modules that Copra gives to a project's scripts. */
export type ScriptEngine = Record<'cc' | 'cc/env', object>;

const lacks = (name: string): string =>
  `A script uses ${name}, which Copra lacks. \`copra check\` lists all such names in the project.`;

/** Copra has only a part of each of these namespaces. */
export const PARTIAL_NAMESPACES = [
  'animation',
  'geometry',
  'gfx',
  'primitives',
  'renderer',
  'utils',
];

/** A copy of some exports, in which each other name that matches is a placeholder. */
function withPlaceholders(exports: object, prefix: string, names: RegExp): object {
  const absent = new Proxy(Object.create(Object.prototype) as Record<string | symbol, unknown>, {
    get(made, key) {
      if (typeof key === 'string' && names.test(key))
        made[key] ??= placeholder(prefix + key, lacks);
      return made[key];
    },
  });
  return Object.setPrototypeOf({ ...exports }, absent);
}

/**
 * Makes `cc` and `cc/env` for scripts, and sets the globals `cc`, `CC_DEBUG` and so on.
 *
 * @param cocosNames Each of these that `exports` lacks becomes a placeholder.
 */
export function installScriptEngine(
  exports: object,
  env: object,
  cocosNames: readonly string[],
): ScriptEngine {
  addOldNames();
  const lacking = cocosNames.filter((name) => !(name in exports));
  // A copy, because scripts add their own members to the global `cc`.
  const cc: Record<string, object> = {
    ...exports,
    ...Object.fromEntries(lacking.map((name) => [name, placeholder(name, lacks)])),
  };
  for (const name of PARTIAL_NAMESPACES) {
    if (name in exports)
      cc[name] = withPlaceholders(cc[name], `${name}.`, /^(?!then$|toJSON$)[a-z]/i);
  }
  // An import may also name a class of an older Cocos. On the global, a script may test for its own.
  const forImports = withPlaceholders(cc, '', /^[A-Z]/);
  Object.defineProperties(cc, Object.getOwnPropertyDescriptors(GLOBAL_ONLY));
  const constants = Object.entries(env).map(([name, value]) => [`CC_${name}`, value]);
  Object.assign(globalThis, { cc }, Object.fromEntries(constants));
  return {
    cc: forImports,
    'cc/env': Object.defineProperty({ ...env }, '__esModule', { value: true }),
  };
}
