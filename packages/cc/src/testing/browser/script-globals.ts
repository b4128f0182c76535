import { createNetwork } from './network';
import { createPage, windowSizes } from './page';
import { createTimers } from './timers';

function createScriptGlobals(): Readonly<Record<string, unknown>> {
  const globals: Record<string, unknown> = {};
  // What a script puts on `window` becomes a real global, as it does in a browser.
  const window: object = new Proxy(
    {},
    {
      get(_, key): unknown {
        if (Object.hasOwn(windowSizes, key)) return windowSizes[key as string]();
        return Reflect.get(Object.hasOwn(globals, key) ? globals : globalThis, key);
      },
      set: (_, key, value) => Object.hasOwn(globals, key) || Reflect.set(globalThis, key, value),
      has: (_, key) => key in globals || key in windowSizes || key in globalThis,
      defineProperty: (_, key, descriptor) =>
        Reflect.defineProperty(globalThis, key, descriptor) && descriptor.configurable !== false,
      deleteProperty: (_, key) => Reflect.deleteProperty(globalThis, key),
    },
  );
  const itself = { window, self: window, globalThis: window, parent: window, top: window };
  const timers = createTimers(window);
  const later = timers.setTimeout as (callback: () => void) => void;
  return Object.assign(globals, timers, createPage(later), createNetwork(), itself);
}

/**
 * The names that a project's scripts find in place of Node's globals when they run headless. Only
 * scripts see them, so a test keeps its real timers. The values never change.
 */
export const scriptGlobals = /* @__PURE__ */ createScriptGlobals();
