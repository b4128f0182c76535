// The page of browser.browser.test.ts: core and input, with nothing drawn.
import * as core from '@copra/core';
import * as input from '@copra/input';

const log: string[] = [];
const canvas = document.querySelector('canvas') as HTMLCanvasElement;

/** Adds a square whose centre is at (x, y), in CSS pixels from the bottom left. It logs touches. */
function box(name: string, x: number, y: number, size = 100): core.Node {
  const node = new core.Node(name);
  node.setPosition(x, y);
  node.setContentSize(size, size);
  core.director.getScene()?.addChild(node);
  for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel']) {
    node.on(type, () => log.push(`${name} ${type}`));
  }
  return node;
}

async function start(config: core.IGameConfig = {}): Promise<void> {
  await core.game.init({ ...config, plugins: [input.inputPlugin({ canvas })] });
  core.director.runSceneImmediate(new core.Scene('main'));
  core.game.run();
}

/** Dispatches a touch event that a browser cannot be made to send. Fingers are [id, x, y]. */
function sendTouches(type: string, changed: number[][], down: number[][]): void {
  const [changedTouches, touches] = [changed, down].map((fingers) =>
    fingers.map(
      ([identifier, clientX, clientY]) =>
        new Touch({ identifier, clientX, clientY, target: canvas }),
    ),
  );
  canvas.dispatchEvent(
    new TouchEvent(type, { changedTouches, touches, bubbles: true, cancelable: true }),
  );
}

Object.assign(window, { cc: { ...core, ...input }, log, canvas, box, start, sendTouches });
