// What a project's script does while its module runs.
import type { AbstractConstructor, Constructor } from './types';

interface Script {
  /** Its file's name, without the extension. */
  readonly name: string;
  /** A saved scene names a component by its script's id, since two classes may share a name. */
  component?: AbstractConstructor;
  /** Adds its listeners again. */
  readonly registrations: (() => void)[];
}

const scripts = /* @__PURE__ */ new Map<string, Script>();
const running: Script[] = [];

/**
 * Call it before a script's module runs, and call its result when the module has finished.
 *
 * @param classId The script's compressed uuid.
 */
export function enterScript(classId: string, name: string): () => void {
  const script = { name, registrations: [] };
  scripts.set(classId, script);
  running.push(script);
  // A module that awaits finishes later than the module that imported it.
  return () => void running.splice(running.indexOf(script), 1);
}

/** Whether a script's module is running. */
export function isInScript(): boolean {
  return running.length > 0;
}

/** Gives the running script's id to its first component class, and then returns the script's name. */
export function noteScriptClass(type: AbstractConstructor): string | undefined {
  const script = running.at(-1);
  // Component itself is declared with these decorators, so this file cannot import it.
  if (!script || script.component || !('scheduleOnce' in (type.prototype as object))) return;
  script.component = type;
  return script.name;
}

export function noteRegistration(register: () => void): void {
  running.at(-1)?.registrations.push(register);
}

export function classById(classId: string): Constructor | undefined {
  return scripts.get(classId)?.component as Constructor | undefined;
}

/**
 * Under jest, a module runs once for all the games of a test file. This runs `load`, and then adds
 * the listeners again of each script that did not run in it.
 */
export async function loadScriptsAgain(
  classIds: readonly string[],
  load: () => unknown,
): Promise<void> {
  const before = classIds.map((id) => scripts.get(id));
  await load();
  classIds.forEach((id, i) => {
    if (scripts.get(id) === before[i]) before[i]?.registrations.forEach((register) => register());
  });
}
