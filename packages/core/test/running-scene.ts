import { director, game, Node, Scene } from '@copra/core';

/** Gives each test of a file a game with only core in it, and collects what scripts throw. */
export function useRunningScene() {
  const fixture = {
    scene: null as Scene,
    errors: [] as [error: unknown, context: string][],
    add(name = 'node', parent: Node = fixture.scene) {
      const node = new Node(name);
      parent.addChild(node);
      return node;
    },
    step(frames = 1) {
      for (let i = 0; i < frames; i++) director.tick(1 / 60);
    },
  };
  beforeEach(async () => {
    fixture.errors = [];
    await game.init({ onError: (error, context) => fixture.errors.push([error, context]) });
    director.runSceneImmediate((fixture.scene = new Scene('main')));
  });
  afterEach(() => game.end());
  return fixture;
}

export function expectClose(actual, expected, digits = 6) {
  for (const key of Object.keys(expected)) expect(actual[key]).toBeCloseTo(expected[key], digits);
}
