import { jest } from '@jest/globals';
import {
  ConfigurableConstraint,
  find,
  geometry,
  HingeConstraint,
  Mesh,
  MeshCollider,
  physics,
  PhysicsSystem,
  PhysicsSystem2D,
  RigidBody,
  SphereCollider,
} from 'cc';
import { createTestGame } from 'cc/testing';
import { asset, component, node, scene, vec3, writeProject } from '../../../tools/fixtures';
import { ball, bodyOf, box, near, ray, spin, v, velocity, warnings } from './support';

let host;
afterEach(() => host.end());

test('a saved scene brings its materials, groups, hinges and configurable constraints', async () => {
  const floating = { _useGravity: false, _angularDamping: 0 };
  const project = writeProject({
    'assets/rubber.pmtl': { __type__: 'cc.PhysicMaterial', _restitution: 0.9 },
    'settings/v2/packages/project.json': {
      physics: { collisionGroups: [{ index: 2, name: 'BALL' }], collisionMatrix: { 0: 5, 2: 1 } },
    },
    'assets/main.scene': scene([
      node('Ball', { position: [9, 0, 0] }, [
        component('cc.SphereCollider', { _material: asset('assets/rubber.pmtl') }),
        component('cc.RigidBody', { _group: 4, _mass: 3 }),
      ]),
      node('Wheel', {}, [
        component('cc.RigidBody', floating),
        component('cc.SphereCollider', {
          _material: { __uuid__: 'ba21476f-2866-4f81-9c4d-6e359316e448' },
        }),
        component('cc.HingeConstraint', {
          _axis: vec3(0, 0, 1),
          _motorData: {
            __type__: 'cc.HingeMotorData',
            enabled: true,
            _motorVelocity: 120,
            _motorForceLimit: 99,
          },
        }),
      ]),
      node('Slider', { position: [-9, 0, 0] }, [
        component('cc.RigidBody'),
        component('cc.ConfigurableConstraint', {
          _linearLimitSettings: {
            __type__: 'cc.LinearLimitSettings',
            _xMotion: 1,
            _lower: vec3(-1, 0, 0),
          },
        }),
      ]),
    ]),
  });
  host = await createTestGame({ project });
  host.step(90);
  const [stone, wheel] = ['Ball', 'Wheel'].map((name) => find(name).getComponent(SphereCollider));
  expect(stone.sharedMaterial).toMatchObject({
    friction: 0.6,
    restitution: 0.9,
    rollingFriction: 0,
  });
  expect(wheel.sharedMaterial).toMatchObject({ friction: 0.8, rollingFriction: 0.1 });
  expect([stone.getGroup(), stone.getMask(), stone.getComponent(RigidBody).mass]).toEqual([
    4, 1, 3,
  ]);
  expect([wheel.getComponent(HingeConstraint).motorEnabled, spin(wheel)]).toEqual([
    true,
    near(0, 0, -2),
  ]);
  expect(find('Slider').y).toBeCloseTo(-1, 1);
  find('Slider').getComponent(ConfigurableConstraint).linearLimitSettings.lower = v(-2, 0, 0);
  host.step(60);
  expect(find('Slider').y).toBeCloseTo(-2, 1);
  expect([PhysicsSystem.PHYSICS_BULLET, physics.selector.id]).toEqual([true, 'bullet']);
});

test("what a script's module writes into a collision matrix holds in each game", async () => {
  const project = writeProject({
    'assets/Setup.ts': `import { PhysicsSystem, PhysicsSystem2D } from 'cc';
      PhysicsSystem.instance.collisionMatrix[2] = 6;
      PhysicsSystem2D.instance.collisionMatrix[4] = 5;`,
    'assets/main.scene': scene([]),
  });
  for (const isFirst of [true, false]) {
    host = await createTestGame({ project, physics: 'builtin', physics2d: 'builtin' });
    expect(PhysicsSystem.instance.collisionMatrix[2]).toBe(6);
    expect(PhysicsSystem2D.instance.collisionMatrix[4]).toBe(5);
    if (isFirst) host.end();
  }
});

test('a tolerant game warns of bad values, and repairs or ignores them', async () => {
  host = await createTestGame({ strict: false });
  const lines = warnings();
  const system = PhysicsSystem.instance;
  const wall = box('wall', { size: v(-2, 2, 2), at: [5, 0, 0] });
  const stone = ball('stone', { type: 'DYNAMIC', radius: '0.25', body: { mass: NaN } });
  bodyOf(stone).applyImpulse({ x: 1, y: 0 });
  bodyOf(stone).setLinearVelocity(v(NaN, 0, 0));
  bodyOf(stone).applyForce(undefined);
  stone.setGroup(undefined);
  system.gravity = null;
  system.maxSubSteps = 2.5;
  host.step();
  expect([wall.size, stone.radius, velocity(stone), system.maxSubSteps]).toEqual([
    v(2, 2, 2),
    0.25,
    near(1, 0, 0),
    2,
  ]);
  expect(system.raycast(ray([0, 0, 0], [0, 0, 0]))).toBe(false);
  expect(system.sweepSphere(ray([2, 0, 0], [1, 0, 0]), -1)).toBe(true);
  const body = bodyOf(stone);
  stone.node.destroy();
  host.step();
  body.applyImpulse(v(1, 0, 0));
  stone.radius = 3;
  stone.setGroup(2);
  expect(stone.getMask()).toBe(1);
  expect(lines[0]).toMatch(/wall: BoxCollider.size must be/);
  expect(lines.join()).toMatch(/RigidBody.applyImpulse was used on a destroyed component/);
});

test('a collider keeps a mesh without triangles, and meets nothing', async () => {
  const project = writeProject({
    'assets/main.scene': scene([node('Rock', {}, [component('cc.MeshCollider')])]),
  });
  host = await createTestGame({ project });
  const warned = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const collider = find('Rock').getComponent(MeshCollider);
  const mesh = new Mesh();
  collider.mesh = mesh;
  host.step(2);
  expect(collider.mesh).toBe(mesh);
  expect(PhysicsSystem.instance.raycast(new geometry.Ray(0, 5, 0, 0, -1, 0))).toBe(false);
  expect(warned.mock.calls.at(-1)[0]).toMatch(/with an area, but got .*Mesh\.$/);
  warned.mockRestore();
});
