export const browser = true;

const COUNT = 10_000;
const CELL = 4;

/** Four cells in a row. They are small, so that the figure is not about filling pixels. */
function paintAtlas() {
  const atlas = Object.assign(document.createElement('canvas'), { width: 4 * CELL, height: CELL });
  const context = atlas.getContext('2d');
  ['red', 'lime', 'blue', 'yellow'].forEach((color, cell) => {
    context.fillStyle = color;
    context.fillRect(cell * CELL, 0, CELL, CELL);
  });
  return atlas;
}

const engines = {
  async Copra(canvas) {
    const { Color, createGame, director, Node, Rect, Scene, Sprite, SpriteFrame, Texture2D } =
      await import('cc');
    const game = await createGame({
      canvas,
      physics: false,
      render: { antialias: false, background: Color.BLACK },
    });
    game.pause();
    const scene = new Scene('sprites');
    director.runSceneImmediate(scene);
    const atlas = Texture2D.fromImage(paintAtlas());
    const frames = [0, 1, 2, 3].map((cell) =>
      SpriteFrame.fromTexture(atlas, new Rect(cell * CELL, 0, CELL, CELL)),
    );
    return {
      create(cell) {
        const node = new Node();
        node.addComponent(Sprite).spriteFrame = frames[cell];
        scene.addChild(node);
        return node;
      },
      move: (node, x, y) => node.setPosition(x, y),
      remove: (node) => node.destroy(),
      draw: () => game.step(),
    };
  },

  async Pixi(canvas) {
    const { autoDetectRenderer, Container, Rectangle, Sprite, Texture } = await import('pixi.js');
    const { width, height } = canvas;
    const renderer = await autoDetectRenderer({ canvas, width, height, preference: 'webgl' });
    const stage = new Container();
    const { source } = Texture.from(paintAtlas());
    const frames = [0, 1, 2, 3].map(
      (cell) => new Texture({ source, frame: new Rectangle(cell * CELL, 0, CELL, CELL) }),
    );
    return {
      create: (cell) => stage.addChild(new Sprite({ texture: frames[cell], anchor: 0.5 })),
      move: (sprite, x, y) => sprite.position.set(x, height - y),
      remove: (sprite) => sprite.destroy(),
      draw: () => renderer.render(stage),
    };
  },
};

function place(engine, sprites, index, frame) {
  engine.move(sprites[index], (index * 7 + frame) % 320, (index * 13 + frame) % 240);
}

function spriteCase(name, change) {
  const contender = (start) => async () => {
    const canvas = document.querySelector('canvas');
    const engine = await start(canvas);
    const gl = canvas.getContext('webgl2');
    const sprites = Array.from({ length: COUNT }, (_, i) => engine.create(i % 4));
    for (let i = 0; i < COUNT; i++) place(engine, sprites, i, 0);
    const pixels = new Uint8Array(4 * 320 * 240);
    let frame = 0;
    return {
      // A game draws inside an animation frame. Outside one, drawing also has to wake the compositor.
      prepare: () => new Promise(requestAnimationFrame),
      measure() {
        const began = performance.now();
        change(engine, sprites, ++frame);
        engine.draw();
        const time = performance.now() - began;
        // Waits for the GPU, whose work must not spill into anyone's timed turn.
        gl.readPixels(0, 0, 320, 240, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return time;
      },
      result: () => pixels.reduce((sum, value, i) => sum + value * (i % 7), 0),
    };
  };
  return {
    name,
    warmUp: 30,
    samples: 51,
    contenders: { Copra: contender(engines.Copra), Pixi: contender(engines.Pixi) },
    targets: [{ against: ['Pixi'], atMost: 1 }],
  };
}

export default [
  spriteCase('A frame of 10k moving sprites', (engine, sprites, frame) => {
    for (let i = 0; i < COUNT; i++) place(engine, sprites, i, frame);
  }),
  spriteCase('A frame of 10k sprites, of which 10 are replaced', (engine, sprites, frame) => {
    for (let i = 0; i < 10; i++) {
      const index = (frame * 997 + i * 31) % COUNT;
      engine.remove(sprites[index]);
      sprites[index] = engine.create(index % 4);
      place(engine, sprites, index, frame);
    }
  }),
];
