// The page of browser.browser.test.ts: a host whose devices are DOM events on a real canvas.
import { Camera, Canvas, director, game, inputPlugin, Layers, Node, Scene } from 'cc';
import type { Finger, Host, Scenarios } from './host';
import { logTo } from './trace';
import component from './v2/component';
import dispatch from './v2/dispatch';
import emitter from './v2/emitter';
import hitTest from './v2/hit-test';
import mouse2 from './v2/mouse';
import nodeChanged from './v2/node-changed';
import nodeProperties from './v2/node-properties';
import systemEvents from './v2/system-events';
import touch2 from './v2/touch';
import touchLifecycle from './v2/touch-lifecycle';
import touchPropagation from './v2/touch-propagation';
import globalInput from './v3/global-input';
import mouse3 from './v3/mouse';
import touch3 from './v3/touch';

const files: Record<string, Scenarios<Node>> = {
  'v2/component': component,
  'v2/dispatch': dispatch,
  'v2/emitter': emitter,
  'v2/hit-test': hitTest,
  'v2/mouse': mouse2,
  'v2/node-changed': nodeChanged,
  'v2/node-properties': nodeProperties,
  'v2/system-events': systemEvents,
  'v2/touch': touch2,
  'v2/touch-lifecycle': touchLifecycle,
  'v2/touch-propagation': touchPropagation,
  'v3/global-input': globalInput,
  'v3/mouse': mouse3,
  'v3/touch': touch3,
};

const element = document.querySelector('canvas') as HTMLCanvasElement;
/** The bit of each button in `MouseEvent.buttons`. */
const BUTTON_BITS = [1, 4, 2];

const at = (x: number, y: number) => ({ clientX: x, clientY: element.clientHeight - y });
const SPREADS = { bubbles: true, cancelable: true };

function addCanvas(scene: Scene): Node {
  const node = new Node('Canvas');
  const camera = new Node('Camera').addComponent(Camera);
  node.layer = Layers.Enum.UI_2D;
  camera.visibility = Layers.Enum.ALL;
  node.addChild(camera.node);
  node.addComponent(Canvas).cameraComponent = camera;
  scene.addChild(node);
  return node;
}

function createHost(lines: string[]): Host<Node> {
  const scene = new Scene('main');
  const canvas = addCanvas(scene);
  const fingers = new Map<number, Touch>();
  let buttons = 0;
  let motionTime = 0;
  const step = (frames = 1): void => {
    for (let i = 0; i < frames; i++) game.step();
  };
  const send = async (event: Event, target: EventTarget = element): Promise<void> => {
    target.dispatchEvent(event);
    step();
  };
  const toTouch = ({ id, x, y }: Finger) =>
    new Touch({ identifier: id, target: element, ...at(x, y) });
  director.runSceneImmediate(scene);
  step();

  return {
    scene,
    canvas,
    step,
    log: logTo(lines),
    mouse(action, x, y, button = 0) {
      if (action === 'down') buttons |= BUTTON_BITS[button];
      if (action === 'up') buttons &= ~BUTTON_BITS[button];
      return send(new MouseEvent(`mouse${action}`, { ...SPREADS, ...at(x, y), button, buttons }));
    },
    wheel: (x, y, deltaY) => send(new WheelEvent('wheel', { ...SPREADS, ...at(x, y), deltaY })),
    touch(action, ...points) {
      const changedTouches = points.map(toTouch);
      for (const touch of changedTouches) {
        if (action === 'start' || action === 'move') fingers.set(touch.identifier, touch);
        else fingers.delete(touch.identifier);
      }
      const touches = [...fingers.values()];
      return send(new TouchEvent(`touch${action}`, { ...SPREADS, changedTouches, touches }));
    },
    key(action, code) {
      const type = action === 'up' ? 'keyup' : 'keydown';
      return send(new KeyboardEvent(type, { ...SPREADS, code, repeat: action === 'repeat' }));
    },
    motion(x, y, z) {
      const event = new DeviceMotionEvent('devicemotion', {
        accelerationIncludingGravity: { x, y, z },
      });
      return send(
        Object.defineProperty(event, 'timeStamp', { value: (motionTime += 201) }),
        window,
      );
    },
  };
}

async function runScenario(file: string, name: string): Promise<string[]> {
  const lines: string[] = [];
  await game.init({ plugins: [inputPlugin({ canvas: element })] });
  try {
    await files[file][name](createHost(lines));
    return [...lines];
  } finally {
    game.end();
  }
}

Object.assign(window, { runScenario });
