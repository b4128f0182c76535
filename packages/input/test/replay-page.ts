import { Director, director, game, input, inputPlugin, physicsPlugin } from 'cc';
import { runReplayScene } from './replay-scene';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;

async function start(): Promise<() => unknown> {
  game.end();
  await game.init({ plugins: [inputPlugin({ canvas }), physicsPlugin()] });
  return runReplayScene();
}

Object.assign(window, { canvas, Director, director, game, input, start });
