import { Director, director, game, inputPlugin, physicsPlugin, recordInput, replayInput } from 'cc';
import { runReplayScene } from './replay-scene';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;

async function start(): Promise<() => unknown> {
  game.end();
  await game.init({ plugins: [inputPlugin({ canvas }), physicsPlugin()] });
  return runReplayScene();
}

Object.assign(window, { canvas, Director, director, game, recordInput, replayInput, start });
