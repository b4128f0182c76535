// Two edit boxes and a label, on a canvas of 400 × 300. The tests give positions in the page's pixels.
import * as cc from 'cc';

await cc.createGame({
  canvas: document.querySelector('canvas'),
  physics: false,
  designResolution: { width: 200, height: 150 },
  render: { background: cc.Color.BLACK },
});
const scene = new cc.Scene('main');
cc.director.runSceneImmediate(scene);

function add(type, x, y, properties) {
  const node = new cc.Node();
  node.setPosition(x, y);
  node.setContentSize(100, 30);
  node.parent = scene;
  return Object.assign(node.addComponent(type), properties);
}

const { InputFlag, InputMode } = cc.EditBox;
// From (100, 20) to (300, 80), and from (100, 100) to (300, 160).
const user = add(cc.EditBox, 100, 125, { inputMode: InputMode.EMAIL_ADDR, maxLength: 6 });
const code = add(cc.EditBox, 100, 85, { inputFlag: InputFlag.PASSWORD, tabIndex: 1 });
const label = add(cc.Label, 100, 30, { string: '' });

const log = [];
for (const box of [user, code]) {
  for (const type of Object.values(cc.EditBox.EventType)) {
    box.node.on(type, () => log.push(`${type} ${box.string}`.trim()));
  }
}
cc.input.on('keydown', () => log.push('a key for the game'));

Object.assign(window, { cc, user, code, label, log });
