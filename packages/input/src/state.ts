import { perGame } from '@copra/core/internal';
import type { AnyFunction } from '@copra/core/internal';
import { VirtualEmitter } from './devices/virtual-emitter';
import type { InputPipeline } from './pipeline';
import { Dispatcher } from './routing/dispatcher';
import { EventServer } from './server/event-server';
import { Settings } from './settings';

const adder =
  (once: boolean) =>
  (type: string, callback: AnyFunction, target: unknown): void =>
    inputState().dispatcher.listeners.add(type, callback, target, once);

/** Stands for `input` when a script module's listeners are added again in a later game. */
const listenerSource: object = {
  on: /* @__PURE__ */ adder(false),
  once: /* @__PURE__ */ adder(true),
};

/** What `input` and `systemEvent` keep. Scripts may use it before the game starts. */
export class InputState {
  readonly server = new EventServer();
  readonly emitter = new VirtualEmitter();
  readonly settings = new Settings();
  readonly dispatcher = new Dispatcher(listenerSource);
  /** There while a game with the input plugin runs. */
  pipeline: InputPipeline | null = null;
}

export const inputState = /* @__PURE__ */ perGame(() => new InputState());

export function runningPipeline(): InputPipeline {
  const { pipeline } = inputState();
  if (pipeline) return pipeline;
  throw new Error('This needs a running game with input. Await createGame or game.init first.');
}
