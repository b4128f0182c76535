// One of each control, on a canvas of 480 × 360. The tests give positions in the page's pixels.
import * as cc from 'cc';

await cc.createGame({ canvas: document.querySelector('canvas') });

const scene = new cc.Scene('main');
const canvas = new cc.Node('Canvas');
scene.addChild(canvas);
canvas.addComponent(cc.Canvas);
cc.director.runSceneImmediate(scene);

const add = (node, type, properties = {}) => Object.assign(node.addComponent(type), properties);

function box(parent, x, y, width, height, color?) {
  const node = new cc.Node();
  node.parent = parent;
  node.setPosition(x, y);
  node.setContentSize(width, height);
  if (color)
    add(node, cc.Sprite, { spriteFrame: cc.SpriteFrame.white, color: new cc.Color(color) });
  return node;
}

const sprite = (...args) => box(...args).getComponent(cc.Sprite);
const caption = (parent, string) =>
  add(box(parent, 0, 0, 1, 1), cc.Label, { string, fontSize: 14, lineHeight: 18 });

function flat(...rgb) {
  const data = new Uint8Array([...rgb, 255]);
  return cc.SpriteFrame.fromTexture(cc.Texture2D.fromImage({ _data: data, width: 1, height: 1 }));
}

const EDGES = { isAlignLeft: true, isAlignRight: true, isAlignTop: true };
const page = box(canvas, 0, 0, 1, 1, '#202830');
add(page, cc.Widget, { ...EDGES, isAlignBottom: true });

// Three buttons share the top: their centres are at x = 85, 240 and 395, and y = 30.
const toolbar = box(page, 0, 0, 1, 40);
add(toolbar, cc.Widget, { ...EDGES, top: 10, left: 15, right: 15 });
add(toolbar, cc.Layout, {
  type: cc.Layout.Type.HORIZONTAL,
  resizeMode: cc.Layout.ResizeMode.CHILDREN,
  spacingX: 15,
});
const [tinted, swapped, zoomed] = ['COLOR', 'SPRITE', 'SCALE'].map((name) => {
  const node = box(toolbar, 0, 0, 1, 40, '#ffffff');
  node.getComponent(cc.Sprite).sizeMode = cc.Sprite.SizeMode.CUSTOM;
  caption(node, name);
  return add(node, cc.Button, { transition: cc.Button.Transition[name] });
});
tinted.normalColor = new cc.Color('#2060e0');
tinted.hoverColor = new cc.Color('#5090ff');
tinted.pressedColor = new cc.Color('#103080');
swapped.normalSprite = flat(0x20, 0x90, 0x50);
swapped.pressedSprite = flat(0xe0, 0x60, 0x20);
zoomed.getComponent(cc.Sprite).color = new cc.Color('#9040c0');

// Two radio buttons, at (40, 100) and (90, 100).
const group = box(page, -200, 80, 0, 0);
group.addComponent(cc.ToggleContainer);
for (const x of [0, 50]) {
  const node = box(group, x, 0, 36, 36, '#ffffff');
  add(node, cc.Toggle, { checkMark: sprite(node, 0, 0, 20, 20, '#2060e0') });
}

// A slider from x = 20 to 220 at y = 160 drives a bar at y = 210.
const track = box(page, -120, 20, 200, 10, '#506070');
const slider = add(track, cc.Slider, { handle: sprite(track, 0, 0, 20, 30, '#ffffff') });
const gauge = box(page, -120, -30, 200, 20, '#506070');
const bar = add(gauge, cc.ProgressBar, { barSprite: sprite(gauge, 0, 0, 200, 20, '#f0c020') });
track.on('slide', () => (bar.progress = slider.progress));

// A list from (260, 80) to (460, 330), of ten rows that are 50 high.
const frame = box(page, 120, -25, 200, 250);
const view = box(frame, 0, 0, 200, 250);
view.addComponent(cc.Mask);
const content = box(view, 0, 0, 200, 0);
content.anchorY = 1;
add(content, cc.Layout, {
  type: cc.Layout.Type.VERTICAL,
  resizeMode: cc.Layout.ResizeMode.CONTAINER,
});
const clicks = [];
for (let i = 0; i < 10; i++) {
  const row = box(content, 0, 0, 200, 50, new cc.Color(i * 20, 100, 120));
  caption(row, `Row ${i}`);
  row.addComponent(cc.Button);
  row.on('click', () => clicks.push(i));
}
const rail = box(frame, 95, 0, 6, 250);
add(frame, cc.ScrollView, {
  horizontal: false,
  bounceDuration: 0.2,
  content,
  verticalScrollBar: add(rail, cc.ScrollBar, { handle: sprite(rail, 0, 0, 6, 6, '#ffffff') }),
});

// A dialog that covers the radio buttons, once it is active.
const dialog = box(page, -175, 80, 120, 60, '#00000080');
dialog.addComponent(cc.BlockInputEvents);
dialog.active = false;

Object.assign(window, { clicks, dialog });
