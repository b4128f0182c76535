// Text layout and groups of controls, whose time has to grow in step with their size.

async function start() {
  const core = await import('@copra/core');
  await core.game.init({ plugins: [] });
  const scene = new core.Scene('bench');
  core.director.runSceneImmediate(scene);
  const add = (parent = scene) => {
    const node = new core.Node();
    parent.addChild(node);
    return node;
  };
  return { game: core.game, add };
}

const shrinking = (length) => async () => {
  const { add } = await start();
  const { Label } = await import('@copra/render');
  const label = add().addComponent(Label);
  label.overflow = Label.Overflow.SHRINK;
  label.node.setContentSize(600, 400);
  label.string = String.fromCharCode(...Array.from({ length }, (_, i) => 0x4e00 + (i % 2000)));
  return { run: () => label.updateRenderData(true) };
};

const choosing = (count) => async () => {
  const { add, game } = await start();
  const { Toggle, ToggleContainer } = await import('@copra/ui');
  return {
    run() {
      const group = add();
      group.addComponent(ToggleContainer);
      const toggles = Array.from({ length: count }, () => add(group).addComponent(Toggle));
      for (const toggle of toggles) toggle.isChecked = true;
      group.destroy();
      game.step();
    },
  };
};

export default [
  {
    name: 'Ten times the characters: shrink a label to fit',
    contenders: { 'Copra, 3k': shrinking(3000), 'Copra, 30k': shrinking(30_000) },
    targets: [{ of: 'Copra, 30k', against: ['Copra, 3k'], atMost: 15 }],
  },
  {
    name: 'Ten times the toggles: build a group, check each, destroy it',
    contenders: { 'Copra, 300': choosing(300), 'Copra, 3k': choosing(3000) },
    targets: [{ of: 'Copra, 3k', against: ['Copra, 300'], atMost: 15 }],
  },
];
