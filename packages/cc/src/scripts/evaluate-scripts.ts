// Turns compiled text into functions, for tests and `copra dev`. A build holds the functions itself.
import type { CompiledScripts } from '@copra/project/internal';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { ModuleBody } from './script-linker';
import type { ScriptProgram } from './script-runner';

const SCHEME = 'copra-script:/';
const POSITION = /copra-script:\/([^\s:]+):(\d+):(\d+)/g;

/** The source map of each evaluated module, by path. It is parsed when a stack first needs it. */
const sourceMaps = /* @__PURE__ */ new Map<string, string | TraceMap>();

/** Rewrites each position in compiled code as `assets/Player.ts:LINE:COLUMN`. */
export function mapStack(stack: string): string {
  return stack.replace(POSITION, (_, address: string, line: string, column: string) => {
    const path = decodeURI(address);
    let map = sourceMaps.get(path);
    if (typeof map === 'string') sourceMaps.set(path, (map = new TraceMap(map)));
    if (!map) return `${path}:${line}:${column}`;
    const original = originalPositionFor(map, { line: +line, column: +column - 1 });
    return original.line === null ? path : `${path}:${original.line}:${original.column + 1}`;
  });
}

type StackFormatter = (error: Error, frames: never[]) => unknown;
let ownFormatter: StackFormatter | undefined;

/** V8 lets a program format `error.stack`. A formatter that was there before still runs first. */
function mapStacksFromNowOn(): void {
  const hooks = Error as { prepareStackTrace?: StackFormatter };
  const before = hooks.prepareStackTrace;
  if (before && before === ownFormatter) return;
  hooks.prepareStackTrace = ownFormatter = (error, frames) => {
    const stack = before
      ? before(error, frames)
      : [Error.prototype.toString.call(error), ...frames].join('\n    at ');
    return typeof stack === 'string' ? mapStack(stack) : stack;
  };
}

/** Values that scripts find in place of the globals of the same names. */
type Globals = Readonly<Record<string, unknown>>;

function evaluate(path: string, code: string, map?: string): unknown {
  const forDebuggers = map
    ? `\n//# sourceMappingURL=data:application/json,${encodeURIComponent(map).replaceAll("'", '%27')}`
    : '';
  return (0, eval)(`${code}\n//# sourceURL=${SCHEME}${encodeURI(path)}${forDebuggers}`);
}

/** Runs a classic script in the global scope. */
export function evaluatePlugin(
  { path, code }: CompiledScripts['plugins'][number],
  globals?: Globals,
): void {
  if (!globals) return void evaluate(path, code);
  // A function would keep the script's variables to itself. `with` does not.
  const key = 'copraScriptGlobals';
  Reflect.set(globalThis, key, { ...globals });
  try {
    evaluate(path, `with (${key}) {${code.replace(/^#!/, '//')}\n}`);
  } finally {
    Reflect.deleteProperty(globalThis, key);
  }
}

/** The source of a function that takes the globals and returns a module's body. It adds no line. */
export function bodySource(code: string, globals: Globals = {}): string {
  return `(({ ${Object.keys(globals)} }) => function (require, module, exports) {${code}\n})`;
}

export function evaluateScripts(
  { modules, plugins, bundles }: CompiledScripts,
  globals?: Globals,
): ScriptProgram {
  mapStacksFromNowOn();
  return {
    bundles,
    plugins: plugins.map((it) => ({ path: it.path, run: () => evaluatePlugin(it, globals) })),
    modules: modules.map(({ code, map, ...links }) => {
      if (map) sourceMaps.set(links.path, map);
      let make: ((globals: Globals) => ModuleBody) | undefined;
      // Evaluating is left to the first run, where a failure costs only this module.
      const body: ModuleBody = function (...parameters) {
        make ??= evaluate(links.path, bodySource(code, globals), map) as typeof make;
        return make!(globals ?? {}).apply(this, parameters);
      };
      return { ...links, body };
    }),
  };
}
