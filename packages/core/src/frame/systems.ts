import { reportError } from '../base/errors';

/** Work that joins the frame. `dt` is in seconds. The phases are listed in the order they run. */
export interface System {
  /** First in every frame, paused or not: input is delivered. */
  pump?(dt: number): void;
  /** After updates and timers, unless paused: animation clips, then tweens. */
  animate?(dt: number): void;
  /** After `lateUpdate` and destruction, unless paused: physics. */
  simulate?(dt: number): void;
  /** Before drawing, paused or not: layout. */
  arrange?(dt: number): void;
  draw?(dt: number): void;
  /** Last in every frame. */
  finish?(dt: number): void;
  /** @internal At the end of a frame in which another scene began, paused or not: memory is freed. */
  sceneChanged?(): void;
  /** When the game ends, after the scene has been destroyed. */
  dispose?(): void;
}

interface Entry {
  readonly system: System;
  readonly priority: number;
  /** The last pass over the systems that ran it. */
  pass: number;
}

interface Phase {
  readonly name: Exclude<keyof System, 'dispose'>;
  /** The systems that take part, in the order in which they run. */
  readonly entries: Entry[];
}

export const phases: Record<Phase['name'], Phase> = {
  pump: { name: 'pump', entries: [] },
  animate: { name: 'animate', entries: [] },
  simulate: { name: 'simulate', entries: [] },
  arrange: { name: 'arrange', entries: [] },
  draw: { name: 'draw', entries: [] },
  finish: { name: 'finish', entries: [] },
  sceneChanged: { name: 'sceneChanged', entries: [] },
};
/** In the order in which they were added. */
const added: System[] = [];
let passes = 0;

/**
 * Adds a system until the game ends. Within a phase, a lower `priority` runs first, and equal ones
 * run in the order in which they were added.
 */
export function addSystem(system: System, priority = 0): void {
  for (const { name, entries } of Object.values(phases)) {
    if (!(name in system)) continue;
    let index = entries.length;
    while (index > 0 && entries[index - 1].priority > priority) index--;
    entries.splice(index, 0, { system, priority, pass: 0 });
  }
  added.push(system);
}

function run(system: System, phase: keyof System, dt: number): void {
  try {
    system[phase]?.(dt);
  } catch (error) {
    reportError(error, null, `A system's ${phase}`);
  }
}

export function runPhase({ name, entries }: Phase, dt: number): void {
  const pass = ++passes;
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    // A system that adds another before itself comes up twice.
    if (entry.pass === pass) continue;
    entry.pass = pass;
    run(entry.system, name, dt);
  }
}

export function disposeSystems(): void {
  for (let system = added.pop(); system; system = added.pop()) run(system, 'dispose', 0);
  for (const { entries } of Object.values(phases)) entries.length = 0;
}
