import { jest } from '@jest/globals';
import { Component, game, Node, recordInput } from 'cc';
import { createTestGame } from 'cc/testing';

afterEach(() => {
  game.end();
  jest.useRealTimers();
});

class Countdown extends Component {
  left = 3;

  async start() {
    while (this.left > 0) {
      await this.wait(0.1);
      this.left--;
    }
  }

  async wait(seconds) {
    await new Promise((resolve) => this.scheduleOnce(resolve, seconds));
  }
}

async function startWith(type, options = {}) {
  const host = await createTestGame({ physics: false, ...options });
  return { host, script: Object.assign(new Node(), { parent: host.scene }).addComponent(type) };
}

test('a script that awaits goes on between frames, also under fake timers', async () => {
  jest.useFakeTimers();
  const { host, script } = await startWith(Countdown);
  await host.stepAsync(10);
  expect(script.left).toBe(2);
  await host.stepAsync(20);
  expect(script.left).toBe(0);
});

test('a script that awaits goes on during a replay as it did in the recording', async () => {
  const first = await startWith(Countdown);
  const recorder = recordInput();
  await first.host.stepAsync(18);
  first.host.end();

  const second = await startWith(Countdown);
  await second.host.replayAsync(recorder.stop());
  expect([first.script.left, second.script.left]).toEqual([1, 1]);
});

test("a script's exception rejects the step, and no further frame runs", async () => {
  class Broken extends Component {
    frames = 0;
    update() {
      if (++this.frames === 2) throw new Error('oops');
    }
  }
  const { host, script } = await startWith(Broken, { onError: undefined });
  await expect(host.stepAsync(5)).rejects.toThrow('oops');
  expect(script.frames).toBe(2);
});

test('stepping stops when a script ends the game after an await', async () => {
  class Quitter extends Component {
    frames = 0;
    async update() {
      await ++this.frames;
      game.end();
    }
  }
  const { host, script } = await startWith(Quitter);
  await host.stepAsync(5);
  expect(script.frames).toBe(1);
  await expect(host.stepAsync()).rejects.toThrow(/has ended/);
});

test('what an async start throws after an await rejects the step', async () => {
  class Late extends Component {
    async start() {
      await 0;
      throw new Error('late');
    }
  }
  const { host } = await startWith(Late);
  await expect(host.stepAsync(2)).rejects.toThrow('late');
});
