import { reportError } from '../base/errors';

/** Work that joins the frame. `dt` is in seconds. The phases are listed in the order they run. */
export interface System {
  /** First in every frame, paused or not: input is delivered. */
  pump?(dt: number): void;
  /** After updates and timers, unless paused: tweens. */
  animate?(dt: number): void;
  /** After `lateUpdate` and destruction, unless paused: physics. */
  simulate?(dt: number): void;
  /** Before drawing, paused or not: layout. */
  arrange?(dt: number): void;
  draw?(dt: number): void;
  /** Last in every frame. */
  finish?(dt: number): void;
  /** When the game ends, after the scene has been destroyed. */
  dispose?(): void;
}

const systems: System[] = [];

/** Adds a system until the game ends. Within a phase, systems run in the order they were added. */
export function addSystem(system: System): void {
  systems.push(system);
}

function run(system: System, phase: keyof System, dt: number): void {
  try {
    system[phase]?.(dt);
  } catch (error) {
    reportError(error, null, `A system's ${phase}`);
  }
}

export function runPhase(phase: Exclude<keyof System, 'dispose'>, dt: number): void {
  for (let i = 0; i < systems.length; i++) run(systems[i], phase, dt);
}

export function disposeSystems(): void {
  for (let system = systems.pop(); system; system = systems.pop()) run(system, 'dispose', 0);
}
