import { createNetwork } from './network';
import { createPage, windowSizes } from './page';
import { createTimers } from './timers';

function createScriptGlobals(): Readonly<Record<string, unknown>> {
  const timers = createTimers();
  const later = timers.setTimeout as (callback: () => void) => void;
  const globals: Record<string, unknown> = { ...timers, ...createPage(), ...createNetwork(later) };
  // What a script puts on `window` becomes a real global, as it does in a browser.
  const window: object = new Proxy(
    {},
    {
      get(_, key): unknown {
        if (key === 'parent' || key === 'top') return window;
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
  return Object.assign(globals, { window, self: window, globalThis: window });
}

/**
 * The names that a project's scripts find in place of Node's globals when they run headless. Only
 * scripts see them, so a test keeps its real timers. The values never change.
 */
export const scriptGlobals = /* @__PURE__ */ createScriptGlobals();
