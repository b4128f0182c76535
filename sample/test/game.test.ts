import { find } from 'cc';
import { createTestGame } from 'cc/testing';
import { Level } from '../assets/scripts/Level';

test('Play starts the level, and the basket catches the first coconut', async () => {
  const host = await createTestGame({ project: '.', seed: 1 });
  await host.tap(find('Canvas/Play')!);
  await host.stepAsync(180);
  expect(find('Canvas/Level')!.getComponent(Level)!.score).toBe(1);
  await host.end();
});
