import * as cc from 'cc';
import { instantiate, Node, ParticleSystem, ParticleUtils } from 'cc';
import { createTestGame } from 'cc/testing';
import { color, component, node, scene, writeProject } from '../../../tools/fixtures';

let host;
afterEach(() => host.end());

async function addSystem(settings = {}) {
  host = await createTestGame({ physics: false, seed: 1 });
  const system = Object.assign(new Node('Smoke').addComponent(ParticleSystem), settings);
  host.scene.addChild(system.node);
  return system;
}

function burst(count, settings) {
  const made = Object.assign(new cc.Burst(), settings);
  made.count.constant = count;
  return made;
}

test.each([30, 60, 144])(
  'the rate and the lifetime set the number of particles, at %i frames per second',
  async (rate) => {
    const system = await addSystem();
    system.startLifetime.constant = 2.05;
    host.step(rate, 1 / rate);
    expect(system.getParticleCount()).toBe(10);
    host.step(9 * rate, 1 / rate);
    expect(system.getParticleCount()).toBe(21);
  },
);

test('bursts repeat within a cycle, come again in each cycle, and stop at the capacity', async () => {
  const system = await addSystem({
    duration: 1,
    capacity: 30,
    bursts: [burst(4, { repeatCount: 3, repeatInterval: 0.25 })],
  });
  system.rateOverTime.constant = 0;
  const counts = [1, 20, 35, 10, 120].map(
    (frames) => (host.step(frames), system.getParticleCount()),
  );
  expect(counts).toEqual([4, 8, 12, 16, 30]);
});

test('a system that does not loop stops when its last particle has died, and plays again', async () => {
  const system = await addSystem({ duration: 0.5, loop: false });
  system.startLifetime.constant = 1;
  host.step(45);
  expect([system.isEmitting, system.isPlaying, system.getParticleCount()]).toEqual([
    false,
    true,
    5,
  ]);
  host.step(60);
  expect([system.isStopped, system.time]).toEqual([true, 0]);
  ParticleUtils.play(host.scene);
  host.step(12);
  expect(system.getParticleCount()).toBe(2);
});

test('pause holds the particles, and stop removes them', async () => {
  const system = await addSystem({ prewarm: true, duration: 1 });
  system.pause();
  host.step(60);
  expect([system.isPaused, system.getParticleCount()]).toEqual([true, 10]);
  system.stop();
  expect(system.getParticleCount()).toBe(0);
});

test('a moving node emits by distance', async () => {
  const system = await addSystem();
  system.rateOverTime.constant = 0;
  system.rateOverDistance.constant = 2;
  system.node.x = 3;
  host.step(5);
  expect(system.getParticleCount()).toBe(6);
});

test('a saved system keeps its ranges and modules, and a copy has its own', async () => {
  const spline = {
    __type__: 'cc.RealCurve',
    _times: [0, 1],
    _values: [0, 1].map((value) => ({ __type__: 'cc.RealKeyframeValue', value })),
  };
  const gradient = {
    __type__: 'cc.Gradient',
    colorKeys: [color(255, 0, 0), color(0, 0, 255)].map((each, time) => ({
      __type__: 'cc.ColorKey',
      color: each,
      time,
    })),
    alphaKeys: [{ __type__: 'cc.AlphaKey', alpha: 100, time: 0.5 }],
  };
  const saved = component('cc.ParticleSystem', {
    _capacity: 7,
    duration: 2,
    startSpeed: { __type__: 'cc.CurveRange', mode: 3, constantMin: 2, constantMax: 4 },
    _sizeOvertimeModule: {
      __type__: 'cc.SizeOvertimeModule',
      _enable: true,
      size: { __type__: 'cc.CurveRange', mode: 1, spline, multiplier: 8 },
    },
    startColor: { __type__: 'cc.GradientRange', _mode: 1, gradient },
    _noiseModule: null,
  });
  host = await createTestGame({
    project: writeProject({ 'assets/a.scene': scene([node('Fire', {}, [saved])]) }),
    physics: false,
  });
  const copy = instantiate(cc.find('Fire')).getComponent(ParticleSystem);
  cc.find('Fire').getComponent(ParticleSystem).startSpeed.constantMin = 0;
  expect([
    copy.capacity,
    copy.duration,
    copy.startSpeed.evaluate(0, 0.5),
    copy.noiseModule.enable,
  ]).toEqual([7, 2, 3, false]);
  expect(copy.sizeOvertimeModule.size.evaluate(0.25, 0)).toBe(2);
  expect(copy.startColor.evaluate(0.2, 0)).toEqual(new cc.Color(204, 0, 51, 100));
});

test('a system of an older Creator keeps its size, its angle and its renderer', async () => {
  const saved = component('cc.ParticleSystem', {
    startSize: { __type__: 'cc.CurveRange', constant: 0.25 },
    startRotation: { __type__: 'cc.CurveRange', constant: 2 },
    renderer: { __type__: 'cc.ParticleSystemRenderer', _renderMode: 2 },
  });
  host = await createTestGame({
    project: writeProject({ 'assets/a.scene': scene([node('Fire', {}, [saved])]) }),
    physics: false,
  });
  const { startSizeX, startRotationZ, renderer } = cc.find('Fire').getComponent(ParticleSystem);
  expect([startSizeX.constant, startRotationZ.constant, renderer.renderMode]).toEqual([0.25, 2, 2]);
});

test("the renderer's materials are those of its own system, also in a copy", async () => {
  const system = await addSystem();
  const [first, second] = [new cc.Material('first'), new cc.Material('second')];
  system.renderer.particleMaterial = first;
  const copy = instantiate(system.node).getComponent(ParticleSystem);
  copy.renderer.trailMaterial = second;
  const names = [system, copy].map((each) => each.sharedMaterials.map(({ name }) => name));
  expect(names).toEqual([['first'], ['first', 'second']]);
});
