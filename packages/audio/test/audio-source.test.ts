import { jest } from '@jest/globals';
import {
  AudioClip,
  AudioSource,
  director,
  game,
  instantiate,
  loadAudio,
  Node,
  resources,
  Scene,
} from 'cc';
import { createTestGame } from 'cc/testing';
import { asset, component, node, scene, writeProject } from '../../../tools/fixtures';
import { fragmentedM4a, m4aHeaders, mp3, oggHeaders, wav } from './sounds';

const { AudioState, EventType } = AudioSource;
let host;
let warn;

beforeEach(() => (warn = jest.spyOn(console, 'warn').mockImplementation(() => {})));
afterEach(() => {
  host?.end();
  warn.mockRestore();
});

const clipOf = async (name, seconds) => Object.assign(await loadAudio(wav(seconds)), { name });
const playing = () => host.sounds.filter((sound) => sound.playing).map((sound) => sound.name);

function addSource(clip = null, parent = host.scene) {
  const speaker = new Node('speaker');
  speaker.parent = parent;
  return Object.assign(speaker.addComponent(AudioSource), { clip });
}

describe('in a game made from code', () => {
  beforeEach(async () => (host = await createTestGame({ physics: false })));

  test.each([
    ['WAV', wav(1.25), 1.25],
    ['MP3', mp3(50), 1.2],
    ['OGG', oggHeaders(3), 3],
    ['M4A', m4aHeaders(2.5), 2.5],
    ['fragmented M4A', fragmentedM4a(), 3.5],
  ])('a %s clip has its real length', async (_, bytes, seconds) => {
    expect((await loadAudio(bytes)).getDuration()).toBeCloseTo(seconds, 6);
  });

  test.each(['', 'not a sound', 'RIFF....WAVE', 'OggS', '....ftyp'])(
    '%j is refused',
    async (text) => {
      await expect(loadAudio(`data:,${text}`)).rejects.toThrow(
        /Could not load the sound .*damaged/,
      );
    },
  );

  test("a clip ends by the game's clock", async () => {
    const source = addSource(await clipOf('jump', 0.5));
    const ended = jest.fn();
    source.node.on(EventType.ENDED, ended);
    source.play();
    host.step(29);
    expect([source.playing, ended.mock.calls.length]).toEqual([true, 0]);
    expect(source.currentTime).toBeCloseTo(29 / 60);
    host.step();
    expect([source.playing, source.currentTime]).toEqual([false, 0]);
    expect(ended.mock.calls.map(([sender]) => sender === source)).toEqual([true]);
  });

  test('switching loop off lets the current lap finish', async () => {
    const source = Object.assign(addSource(await clipOf('music', 0.5)), { loop: true });
    source.play();
    host.step(70);
    source.loop = false;
    host.step(19);
    expect(source.playing).toBe(true);
    host.step();
    expect(source.playing).toBe(false);
  });

  test('a one-shot keeps the volume of its call, and outlives its source', async () => {
    const source = Object.assign(addSource(), { volume: 0.5 });
    source.playOneShot(await clipOf('coin', 0.5), 0.5);
    source.volume = 1;
    source.pause();
    source.stop();
    source.node.destroy();
    host.step(29);
    expect(host.sounds).toMatchObject([
      { name: 'coin', volume: 0.25, isOneShot: true, playing: true },
    ]);
    host.step();
    expect(playing()).toEqual([]);
  });

  test('the 25th sound stops the oldest one-shot, or else the oldest source', async () => {
    const [music, shot] = [await clipOf('music', 1), await clipOf('shot', 1)];
    const sources = Array.from({ length: 25 }, () => addSource(music));
    sources.slice(0, 23).forEach((source) => source.play());
    sources[0].playOneShot(shot);
    sources[23].play();
    expect(playing()).toEqual(Array(24).fill('music'));
    sources[24].play();
    expect(sources.map((source) => source.playing)).toEqual([false, ...Array(24).fill(true)]);
  });

  test('music below a persistent node survives a scene change, and other sources stop', async () => {
    const keeper = new Node('keeper');
    keeper.parent = host.scene;
    director.addPersistRootNode(keeper);
    const music = addSource(await clipOf('music', 2), keeper);
    music.play();
    addSource(await clipOf('wind', 2)).play();
    host.step(30);
    director.runSceneImmediate(new Scene('next'));
    host.step(30);
    expect(playing()).toEqual(['music']);
    expect(music.currentTime).toBeCloseTo(1);
  });

  test.each([
    ['a hidden page', (on) => host.setHidden(on)],
    ['a paused game', (on) => (on ? game.pause() : game.resume())],
  ])('%s holds the sources until it is over', async (_, hold) => {
    const clip = await clipOf('music', 2);
    const [first, late, paused] = [addSource(clip), addSource(clip), addSource(clip)];
    first.play();
    paused.play();
    host.step(30);
    hold(true);
    late.play();
    paused.pause();
    host.step(200);
    expect([first.state, late.state]).toEqual([AudioState.INTERRUPTED, AudioState.INTERRUPTED]);
    hold(false);
    host.step(30);
    expect([first, late, paused].map((each) => +each.currentTime.toFixed(3))).toEqual([
      1, 0.5, 0.5,
    ]);
  });

  test('currentTime is clamped, and NaN or a missing clip only warns', async () => {
    const source = addSource(await clipOf('music', 2));
    source.currentTime = 9;
    source.currentTime = source.volume = NaN;
    source.playOneShot(null);
    expect([source.currentTime, source.volume, host.sounds.length]).toEqual([2, 1, 0]);
    expect(warn).toHaveBeenCalledTimes(3);
  });

  test('a copy plays on awake with the settings of its original', async () => {
    const original = addSource(await clipOf('music', 1), null);
    Object.assign(original, { loop: true, volume: 0.3 });
    host.scene.addChild(instantiate(original.node));
    expect(host.sounds).toMatchObject([{ name: 'music', loop: true, volume: 0.3 }]);
  });

  test('a source without a node plays, and so does a clip by itself', async () => {
    const clip = await clipOf('music', 1);
    Object.assign(new AudioSource(), { clip }).play();
    clip.setVolume(0.5);
    clip.play();
    host.step(30);
    expect(host.sounds.map(({ volume }) => volume)).toEqual([1, 0.5]);
    expect(clip.getCurrentTime()).toBeCloseTo(0.5);
  });
});

test("a project's sounds load with their lengths, and a broken one costs only itself", async () => {
  const source = (path) =>
    component('cc.AudioSource', { _clip: asset(path), _loop: true, _volume: 0.5 });
  const project = writeProject({
    'assets/resources/': { isBundle: true, bundleName: 'resources' },
    'assets/resources/跳 1.mp3': mp3(50),
    'assets/resources/renamed.mp3': wav(0.5),
    'assets/music.wav': wav(31),
    'assets/broken.ogg': 'not a sound',
    'assets/main.scene': scene([
      node('Music', {}, [source('assets/music.wav')]),
      node('Broken', {}, [source('assets/broken.ogg')]),
    ]),
  });
  host = await createTestGame({ project });
  const lengths = [];
  for (const path of ['跳 1', 'renamed']) {
    resources.load(path, AudioClip, (_, clip) => lengths.push(+clip.getDuration().toFixed(3)));
    await host.stepAsync(2);
  }
  expect(lengths).toEqual([1.2, 0.5]);
  expect(host.sounds).toMatchObject([{ name: 'music', loop: true, volume: 0.5 }]);
  expect(host.sounds[0].clip.getDuration()).toBe(31);
});
