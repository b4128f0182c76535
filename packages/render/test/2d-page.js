// The page of the 2D browser tests: a game that is stepped by hand, and short ways to fill it.
// Without a design resolution, a node's position is in CSS pixels from the bottom left.
import * as cc from 'cc';
import * as THREE from 'three';

const canvas = document.querySelector('canvas');

/** What has been sent to the GPU, counted where it enters WebGL. */
const sent = { bytes: 0, images: 0 };
const gl = WebGL2RenderingContext.prototype;
for (const [name, count] of Object.entries({
  bufferData: (target, data) => (sent.bytes += data.byteLength),
  bufferSubData: (target, at, data, from, length = data.length) =>
    (sent.bytes += length * data.BYTES_PER_ELEMENT),
  texImage2D: () => sent.images++,
  texSubImage2D: () => sent.images++,
})) {
  const original = gl[name];
  gl[name] = function (...args) {
    count(...args);
    return original.apply(this, args);
  };
}

function add(parent, x, y, width, height) {
  const node = new cc.Node();
  node.addComponent(cc.UITransform).setContentSize(width, height);
  node.setPosition(x, y);
  node.parent = parent ?? cc.director.getScene();
  return node;
}

function sprite(parent, x, y, width, height, properties) {
  const component = add(parent, x, y, width, height).addComponent(cc.Sprite);
  return Object.assign(component, { sizeMode: cc.Sprite.SizeMode.CUSTOM }, properties);
}

const PALETTE = {
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  y: [255, 255, 0, 255],
  w: [255, 255, 255, 255],
  o: [200, 100, 50, 255],
  h: [200, 100, 50, 128],
  '.': [0, 0, 0, 0],
};

Object.assign(window, {
  cc,
  THREE,
  add,
  sprite,

  async start(options) {
    await cc.createGame({ canvas, physics: false, ...options });
    cc.game.pause();
    cc.director.runSceneImmediate(new cc.Scene('main'));
    const camera = new cc.Node().addComponent(cc.Camera);
    camera.clearColor = cc.Color.BLACK;
    camera.node.parent = cc.director.getScene();
  },

  /** Runs a frame, and says what it cost. */
  step() {
    sent.bytes = sent.images = 0;
    cc.director.tick(1 / 60);
    return { ...sent, ...cc.renderSystem.stats };
  },

  box: (parent, x, y, width, height, color) =>
    sprite(parent, x, y, width, height, {
      spriteFrame: cc.SpriteFrame.white,
      color: new cc.Color(color),
    }),

  label: (parent, x, y, width, height, properties) =>
    Object.assign(add(parent, x, y, width, height).addComponent(cc.Label), properties),

  graphics: (parent, x, y, properties) =>
    Object.assign(add(parent, x, y, 100, 100).addComponent(cc.Graphics), properties),

  /** An unfiltered frame with a letter for each pixel, top row first. */
  art(rows, info) {
    const _data = Uint8Array.from([...rows.join('')].flatMap((letter) => PALETTE[letter]));
    const frame = cc.SpriteFrame.createWithImage({
      _data,
      width: rows[0].length,
      height: rows.length,
    });
    frame.texture.setFilters(cc.Texture2D.Filter.NEAREST, cc.Texture2D.Filter.NEAREST);
    frame.reset(info);
    return frame;
  },
});
