import { placeholder } from './placeholder';

/** The modules that Copra gives to a project's scripts. */
export type ScriptEngine = Record<'cc' | 'cc/env', object>;

const lacks = (name: string): string =>
  `A script uses ${name}, which Copra lacks. \`copra check\` lists all such names in the project.`;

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
  const lacking = cocosNames.filter((name) => !(name in exports));
  // A copy, because scripts add their own members to the global `cc`.
  const cc = {
    ...exports,
    ...Object.fromEntries(lacking.map((name) => [name, placeholder(name, lacks)])),
  };
  const constants = Object.entries(env).map(([name, value]) => [`CC_${name}`, value]);
  Object.assign(globalThis, { cc }, Object.fromEntries(constants));
  return { cc, 'cc/env': env };
}
