import { jest } from '@jest/globals';
import {
  animation,
  Animation,
  AnimationClip,
  Color,
  Component,
  ExtrapolationMode,
  instantiate,
  Material,
  MeshRenderer,
  Node,
  pseudoRandom,
  QuatCurve,
  Quat,
  RealCurve,
  Sprite,
  Vec3,
} from 'cc';
import { createTestGame } from 'cc/testing';
import { addNode, animate, clipOf, cue, Cues, path, ramp } from './clips';

const { WrapMode } = AnimationClip;
const { FINISHED, PLAY } = Animation.EventType;
const slide = (name = 'slide') => clipOf(name, ramp(path().toProperty('x')));
let host;

beforeEach(async () => (host = await createTestGame({ physics: false })));
afterEach(() => {
  host.end();
  jest.restoreAllMocks();
});

function withCues(wrapMode, ...events) {
  const player = animate(addNode(host.scene), Object.assign(slide(), { wrapMode, events }));
  return { player, state: player.getState('slide'), cues: player.addComponent(Cues) };
}

describe('frame events', () => {
  const events = [cue(0, '['), cue(0.7, 'b'), cue(0.3, 'a'), cue(1, ']')];

  test.each([
    ['Loop', 1, '[ab][ab][ab]'],
    ['LoopReverse', 1, ']ba[]ba[]ba['],
    ['PingPong', 1, '[ab]ba[ab]'],
    ['PingPongReverse', 1, ']ba[ab]ba['],
    ['Loop', -1, '[]ba[]ba[]ba['],
  ])(
    'three laps of %s at speed %i send each once per pass, at any frame rate',
    (mode, speed, order) => {
      for (let seed = 1; seed <= 20; seed++) {
        const { player, state, cues } = withCues(WrapMode[mode], ...events);
        Object.assign(state, { repeatCount: 3, speed });
        player.play();
        for (let i = 0; state.isPlaying; i++) {
          // The first seeds land exactly on the events and on the ends of laps.
          host.step(1, [0.1, 0.5, 1, 5][seed - 1] ?? pseudoRandom(seed * 100 + i) * 1.5);
        }
        expect(cues.received.join('')).toBe(order);
      }
    },
  );

  test('a jump in time sends no event that it skips', () => {
    const { player, state, cues } = withCues(WrapMode.Normal, ...events);
    player.play();
    host.step();
    state.setTime(0.7);
    host.step(2);
    state.time = 0.2;
    host.step(2);
    expect(cues.received.join('')).toBe('[b');
  });

  test('events count that were assigned before the duration, or added while the clip plays', () => {
    const clip = new AnimationClip('late');
    clip.events = [cue(0.5, 'early')];
    clip.duration = 1;
    const player = animate(addNode(host.scene), clip);
    const cues = player.addComponent(Cues);
    player.play();
    host.step(10);
    clip.events.push(cue(0.4, 'added'));
    host.step(60);
    expect(cues.received).toEqual(['added', 'early']);
  });

  test.each([0, 1])('an event at %i s may play its own clip again', (time) => {
    const { player, state, cues } = withCues(WrapMode.Normal, cue(time, 'again'));
    cues.action = () => player.play();
    player.play();
    host.step(130);
    expect(state.isPlaying).toBe(true);
    expect(cues.received.length).toBeGreaterThanOrEqual(2);
  });

  test('an event that throws is reported, and the clip goes on', () => {
    const { player, cues } = withCues(WrapMode.Normal, cue(0, 'bad'), cue(0, 'good'));
    cues.action = (name) => name === 'bad' && JSON.parse('{');
    player.play();
    expect(() => host.step()).toThrow(/JSON/);
    host.step(5);
    expect(cues.received).toEqual(['bad', 'good']);
    expect(player.node.x).toBeCloseTo(5);
  });
});

test('play inside FINISHED sends PLAY', () => {
  const player = animate(addNode(host.scene), slide('hit'), slide('die'));
  const played = [];
  player.on(PLAY, (_, state) => played.push(state.name));
  player.once(FINISHED, () => player.play('die'));
  player.play();
  host.step(62);
  expect(played).toEqual(['hit', 'die']);
});

test('play before the node loads starts when it loads, and finds children added meanwhile', () => {
  const template = new Node('actor');
  animate(template, slide('idle'), clipOf('wave', ramp(path().toHierarchy('arm').toProperty('x'))));
  const copy = instantiate(template);
  copy.getComponent(Animation).play('wave');
  const arm = addNode(copy, 'arm');
  host.step(5);
  copy.parent = host.scene;
  host.step(3);
  expect(arm.x).toBeCloseTo(2);
});

test('playOnLoad still works after a play that found no clip', () => {
  const node = new Node('actor');
  const player = Object.assign(node.addComponent(Animation), { playOnLoad: true });
  player.play();
  player.defaultClip = slide();
  node.parent = host.scene;
  host.step(3);
  expect(node.x).toBeCloseTo(2);
});

describe('tracks', () => {
  test('skip a destroyed child or component, and the others go on', () => {
    const actor = addNode(host.canvas);
    const child = addNode(actor, 'child');
    const sprite = actor.addComponent(Sprite);
    const move = new animation.VectorTrack();
    move.path = path().toHierarchy('child').toProperty('position');
    move.channels()[0].curve.assignSorted([0, 1], [0, 60]);
    const fill = ramp(path().toComponent(Sprite).toProperty('color').toProperty('a'));
    animate(actor, clipOf('all', move, fill, ramp(path().toProperty('y')))).play();
    host.step(11);
    child.destroy();
    sprite.destroy();
    host.step();
    const { a } = sprite.color;
    host.step(9);
    expect([child.x, actor.y]).toEqual([expect.closeTo(11), expect.closeTo(20)]);
    expect(sprite.color.a).toBe(a);
  });

  test('set an element, a part of a value, and a Vec3 from two channels', () => {
    class Script extends Component {
      levels = [7, 7];
      offset = new Vec3(1, 2, 3);
    }
    const actor = addNode(host.scene);
    const script = actor.addComponent(Script);
    const offset = Object.assign(new animation.VectorTrack(), { componentsCount: 2 });
    offset.path = path().toComponent(Script).toProperty('offset');
    offset.channels()[1].curve.assignSorted([[0, 9]]);
    const level = ramp(path().toComponent(Script).toProperty('levels').toElement(1));
    animate(
      actor,
      clipOf('all', offset, level, ramp(path().toProperty('position').toProperty('z'))),
    ).play();
    host.step(31);
    expect(script.levels).toEqual([7, expect.closeTo(30)]);
    expect(script.offset).toEqual(new Vec3(1, 9, 3));
    expect(actor.worldPosition.z).toBeCloseTo(30);
  });

  test("set a property of a renderer's own material", () => {
    const shared = new Material();
    shared.initialize({ effectName: 'builtin-standard' });
    const renderer = addNode(host.scene).addComponent(MeshRenderer);
    renderer.sharedMaterials = [shared];
    const tint = new animation.ColorTrack();
    tint.path = path().toComponent(MeshRenderer).toProperty('materials').toElement(0);
    tint.proxy = new animation.UniformProxyFactory('mainColor');
    [10, 20, 30, 255].forEach((value, i) => tint.channels()[i].curve.assignSorted([[0, value]]));
    animate(renderer.node, clipOf('tint', tint)).play();
    host.step();
    expect(renderer.materials[0].getProperty('mainColor')).toEqual(new Color(10, 20, 30, 255));
    expect(shared.getProperty('mainColor')).not.toEqual(new Color(10, 20, 30, 255));
  });

  test('whose target is missing, and unknown clips, are each named in one warning', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const player = animate(
      addNode(host.scene),
      clipOf('wave', ramp(path().toHierarchy('arm').toProperty('x'))),
    );
    for (const name of ['wave', 'fly', 'wave', 'fly']) {
      player.play(name);
      host.step();
    }
    expect(warn.mock.calls.flat()).toEqual([
      'main/actor: The clip "wave" did not find "arm > x". Those tracks are skipped.',
      'main/actor: Animation has no clip named "fly". It has "wave".',
    ]);
  });
});

test('bad values are refused, and the old ones stay', () => {
  const player = animate(addNode(host.scene), slide());
  const state = player.getState('slide');
  expect(() => (state.speed = NaN)).toThrow('AnimationState.speed must be a finite number');
  expect(() => (state.playbackRange = { min: 0.8, max: 0.2 })).toThrow('playbackRange');
  expect(() => player.addClip(null)).toThrow('main/actor: Animation needs an AnimationClip');
  expect(() => new RealCurve().assignSorted([1, 0], [0, 0])).toThrow('rising order');
  expect([state.speed, state.playbackRange, player.clips.length]).toEqual([
    1,
    { min: 0, max: 1 },
    1,
  ]);
});

describe('curves', () => {
  test('keep their keys in order as keys are added, moved and removed', () => {
    const curve = new RealCurve();
    expect([2, 0, 1, 1].map((time) => curve.addKeyFrame(time, time * 10))).toEqual([0, 0, 1, 1]);
    curve.updateTime(0, 3);
    curve.removeKeyframe(curve.indexOfKeyframe(2));
    expect([...curve].map(([time, { value }]) => [time, value])).toEqual([
      [1, 10],
      [3, 0],
    ]);
    expect(instantiate(curve).evaluate(2)).toBe(5);
  });

  test('turn the short way, at an even rate', () => {
    const turn = (degrees) => Quat.fromEuler(new Quat(), 0, degrees, 0);
    const curve = new QuatCurve();
    curve.assignSorted([0, 1], [{ value: turn(0) }, { value: turn(200) }]);
    expect(Math.abs(Quat.dot(curve.evaluate(0.25), turn(-40)))).toBeCloseTo(1, 9);
  });
});

describe('a transform track', () => {
  function addMover(fill) {
    const move = Object.assign(new animation.VectorTrack(), {
      path: path().toProperty('position'),
    });
    const turn = Object.assign(new animation.QuatTrack(), { path: path().toProperty('rotation') });
    const curves = move.channels().map(({ curve }) => curve);
    fill(curves, turn.channel.curve);
    const player = animate(addNode(host.scene), clipOf('move', move, turn));
    const at = (time) => {
      player.getState('move').setTime(time);
      player.getState('move').sample();
      return player.node;
    };
    return { curves, rotation: turn.channel.curve, at };
  }

  test('gives the node what its curves evaluate to, for any keys', () => {
    let seed = 0;
    const random = () => Math.abs(Math.sin(++seed) * 1e4) % 1;
    const keys = (make) =>
      Array.from({ length: 1 + random() * 5 }, random)
        .sort()
        .map((time) => [time, make()]);
    const real = () => ({
      value: random() * 100,
      interpolationMode: Math.floor(random() * 3),
      leftTangent: random() * 200 - 100,
      rightTangent: random() * 200 - 100,
    });
    const turn = () => ({
      value: Quat.fromEuler(new Quat(), random() * 720, random() * 720, 0),
      interpolationMode: Math.floor(random() * 1.3),
    });
    for (let round = 0; round < 30; round++) {
      const { curves, rotation, at } = addMover((reals, quat) => {
        for (const curve of reals) curve.assignSorted(keys(real));
        quat.assignSorted(keys(turn));
      });
      for (const time of [0, 1, ...curves[0].times(), ...Array.from({ length: 10 }, random)]) {
        const expected = new Vec3(...curves.slice(0, 3).map((curve) => curve.evaluate(time)));
        expect(Vec3.distance(at(time).position, expected)).toBeLessThan(1e-6);
        expect(Math.abs(Quat.dot(at(time).rotation, rotation.evaluate(time)))).toBeCloseTo(1, 9);
      }
    }
  });

  test('follows changes to its curves and keys while it plays', () => {
    const { curves, at } = addMover(([x]) => x.assignSorted([0, 0.5], [0, 10]));
    expect(at(0.75).x).toBe(10);
    curves[1].addKeyFrame(0, 3);
    expect(at(0.75).y).toBe(3);
    curves[0].postExtrapolation = ExtrapolationMode.LINEAR;
    expect(at(0.75).x).toBe(15);
    const fresh = addMover(([x]) => x.assignSorted([0, 0.5], [0, 10]));
    fresh.at(0);
    const key = fresh.curves[0].getKeyframeValue(1);
    fresh.at(0);
    key.value = 20;
    expect(fresh.at(0.75).x).toBe(20);
  });
});
