// Turns compiled text into functions, for tests and `copra dev`. A build holds the functions itself.
import type { CompiledScripts } from '@copra/project';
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

/** Runs text as a classic script would run: in the global scope. */
export function evaluate(path: string, code: string, map?: string): unknown {
  const forDebuggers = map
    ? `\n//# sourceMappingURL=data:application/json,${encodeURIComponent(map).replaceAll("'", '%27')}`
    : '';
  return (0, eval)(`${code}\n//# sourceURL=${SCHEME}${encodeURI(path)}${forDebuggers}`);
}

export function evaluateScripts({ modules, plugins, bundles }: CompiledScripts): ScriptProgram {
  mapStacksFromNowOn();
  return {
    bundles,
    plugins: plugins.map(({ path, code }) => ({ path, run: () => void evaluate(path, code) })),
    modules: modules.map(({ code, map, ...links }) => {
      if (map) sourceMaps.set(links.path, map);
      let compiled: ModuleBody | undefined;
      // Evaluating is left to the first run, where a failure costs only this module.
      const body: ModuleBody = function (...parameters) {
        const source = `(function (require, module, exports) {${code}\n})`;
        (compiled ??= evaluate(links.path, source, map) as ModuleBody).apply(this, parameters);
      };
      return { ...links, body };
    }),
  };
}
