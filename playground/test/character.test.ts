import { find } from 'cc';
import { createTestGame } from 'cc/testing';
import example, { options } from '../examples/17-character';
import { launch } from '../src/sandbox/repeatable';

test('character: a tap lowers the waving arm gradually and starts the legs, and the hat follows', async () => {
  const host = await createTestGame({ ...options, screen: { width: 480, height: 480 } });
  await launch(example);
  host.step(10);
  const elbowHeight = () => find('Hero/hips/chest/armR/elbow').worldPosition.y;
  const hat = find('Hero').children.at(-1).getChildByName('Hat');
  const knee = find('Hero/hips/legL/knee');
  const raised = elbowHeight();
  expect(hat.worldPosition.x).toBeGreaterThan(0.1);
  expect(knee.eulerAngles.x).toBeCloseTo(0);

  await host.tap(240, 240);
  host.step(15);
  const halfway = elbowHeight();
  host.step(20);
  expect(halfway).toBeLessThan(raised - 0.1);
  expect(halfway).toBeGreaterThan(elbowHeight() + 0.1);
  expect(knee.eulerAngles.x).toBeGreaterThan(10);
  await host.end();
});
