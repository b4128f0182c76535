import { game } from '@copra/core';

// Called by environment.js once a test and all of its hooks are done.
Object.assign(globalThis, {
  expectNoGameRunning() {
    if (!game.inited) return;
    game.end();
    throw new Error('This test left a game running. End it in the test or in an afterEach.');
  },
});
