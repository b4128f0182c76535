// A saved scene names a script's component by the script's uuid, since two classes may share a name.
import type { AbstractConstructor, Constructor } from '../base/types';

const classesById = /* @__PURE__ */ new Map<string, AbstractConstructor>();
const running: string[] = [];

/**
 * Compiled scripts call this before their own code, and `leaveScript` after it.
 *
 * @param classId The script's compressed uuid.
 */
export function enterScript(classId: string): void {
  running.push(classId);
  classesById.delete(classId);
}

export function leaveScript(): void {
  running.pop();
}

/** Gives the running script's id to its first component class. */
export function noteScriptClass(type: AbstractConstructor): void {
  const id = running.at(-1);
  // Component itself is declared with these decorators, so this file cannot import it.
  const isComponent = 'scheduleOnce' in (type.prototype as object);
  if (id !== undefined && isComponent && !classesById.has(id)) classesById.set(id, type);
}

export function classById(classId: string): Constructor | undefined {
  return classesById.get(classId) as Constructor | undefined;
}
