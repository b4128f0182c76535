import { gzipSync } from 'node:zlib';
import { jest } from '@jest/globals';
import { find, gfx, instantiate, Node, ParticleSystem2D } from 'cc';
import { createTestGame } from 'cc/testing';
import { asset, component, file, node, png, scene, writeProject } from '../../../tools/fixtures';

let host;
afterEach(() => host.end());

describe('from code', () => {
  beforeEach(async () => void (host = await createTestGame({ physics: false })));

  function emitter(fields) {
    const holder = new Node('Sparks');
    holder.parent = host.canvas;
    return Object.assign(holder.addComponent(ParticleSystem2D), fields);
  }

  test('particles are born at the emission rate, and die after their life', () => {
    const system = emitter({ emissionRate: 120, life: 0.5 });
    host.step(15);
    expect(system.particleCount).toBe(30);
    host.step(60);
    expect(Math.abs(system.particleCount - 60)).toBeLessThanOrEqual(2);
  });

  test('emission waits while the system is full, and owes nothing afterwards', () => {
    const system = emitter({ emissionRate: 60, life: 100, totalParticles: 5 });
    host.step(60);
    expect([system.particleCount, system.isFull()]).toEqual([5, true]);
    system.totalParticles = 50;
    host.step();
    expect(system.particleCount).toBe(6);
  });

  test('after its duration the particles live on, and then the node may remove itself', () => {
    const system = emitter({
      emissionRate: 60,
      life: 0.5,
      duration: 0.1,
      autoRemoveOnFinish: true,
    });
    const { node: holder } = system;
    host.step(12);
    expect([system.active, system.particleCount > 0, holder.isValid]).toEqual([false, true, true]);
    host.step(30);
    expect(holder.isValid).toBe(false);
  });

  test('stopSystem keeps the living particles, and resetSystem removes them and starts again', () => {
    const system = emitter({ emissionRate: 60, life: 100 });
    host.step(10);
    system.stopSystem();
    host.step(10);
    expect([system.stopped, system.particleCount]).toEqual([true, 10]);
    system.resetSystem();
    expect([system.stopped, system.particleCount]).toEqual([false, 0]);
  });

  test('a copy has the settings but not the particles, and waits without playOnLoad', () => {
    const system = emitter({ emissionRate: 60, playOnLoad: false, autoRemoveOnFinish: true });
    host.step(5);
    const copy = instantiate(system.node);
    copy.parent = host.canvas;
    host.step(5);
    expect(copy.getComponent(ParticleSystem2D)).toMatchObject({
      emissionRate: 60,
      particleCount: 0,
    });
  });

  test('a bad value is refused, and an enormous rate only fills the system', () => {
    const system = emitter({ emissionRate: 1e30 });
    expect(() => (system.life = NaN)).toThrow(/Sparks: ParticleSystem2D.life must be a finite/);
    host.step();
    expect(system.particleCount).toBe(150);
  });
});

describe('from a project', () => {
  const plist = (values) => {
    const entries = Object.entries(values).map(([key, value]) => {
      const type = typeof value === 'number' ? 'real' : 'string';
      return `<key>${key}</key><${type}>${value}</${type}>`;
    });
    const text = `<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict>${entries.join('')}</dict></plist>`;
    return file(text, { importer: 'particle' });
  };
  const FIRE = {
    maxParticles: 40,
    particleLifespan: 2,
    duration: -1,
    startColorRed: 1,
    gravityy: -9,
  };

  async function open(fields, files) {
    const main = scene([node('Fire', {}, [component('cc.ParticleSystem2D', fields)])]);
    host = await createTestGame({ project: writeProject({ 'assets/main.scene': main, ...files }) });
    return find('Fire').getComponent(ParticleSystem2D);
  }

  test('a .plist gives the values, the blend mode and the picture beside it', async () => {
    const system = await open(
      { _file: asset('assets/fire.plist'), _custom: false, life: 9 },
      {
        'assets/fire.plist': plist({
          ...FIRE,
          blendFuncSource: 770,
          blendFuncDestination: 1,
          textureFileName: 'dot.png',
        }),
        'assets/dot.png': png(6, 6),
      },
    );
    expect(system).toMatchObject({
      life: 2,
      emissionRate: 20,
      srcBlendFactor: gfx.BlendFactor.SRC_ALPHA,
      dstBlendFactor: gfx.BlendFactor.ONE,
    });
    expect([system.startColor.r, system.gravity.y, system.spriteFrame.width]).toEqual([255, -9, 6]);
  });

  test('a custom system keeps its saved values, and takes only the packed picture', async () => {
    const textureImageData = gzipSync(png(5, 5)).toString('base64');
    const system = await open(
      { _file: asset('assets/fire.plist'), _custom: true, life: 9, _srcBlendFactor: 770 },
      { 'assets/fire.plist': plist({ ...FIRE, textureImageData }) },
    );
    expect([system.life, system.srcBlendFactor, system.spriteFrame.width]).toEqual([9, 2, 5]);
  });

  /** Three by two pixels without compression, as particle editors write them. */
  function tiff() {
    const tags = { 256: 3, 257: 2, 258: 8, 259: 1, 262: 1, 273: 98, 279: 6 };
    const entries = Object.entries(tags).flatMap(([tag, value]) => [+tag, 4, 1, 0, value, 0]);
    const words = [0x4949, 42, 8, 0, 7, ...entries, 0, 0, 0xffff, 0xffff, 0xffff];
    return Buffer.from(Uint16Array.from(words).buffer);
  }

  test.each([
    ['a TIFF', gzipSync(tiff()), 3],
    ['damaged', gzipSync(png(5, 5)).subarray(0, 20), 31],
  ])('the emitter keeps its values if the packed picture is %s', async (_, bytes, width) => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const system = await open(
      { _file: asset('assets/fire.plist') },
      { 'assets/fire.plist': plist({ ...FIRE, textureImageData: bytes.toString('base64') }) },
    );
    warn.mockRestore();
    expect([system.life, system.spriteFrame.width]).toEqual([2, width]);
  });

  test("Creator's own emitter is there", async () => {
    const system = await open({ _file: { __uuid__: '86f25d5c-9de5-454f-a5f9-ee16603e6701' } }, {});
    host.step(10);
    expect(system.spriteFrame.width).toBe(31);
    expect(system.particleCount).toBeGreaterThan(50);
  });
});
