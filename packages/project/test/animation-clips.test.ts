import {
  Animation,
  find,
  instantiate,
  Quat,
  SkeletalAnimation,
  Sprite,
  UITransform,
  Vec3,
} from 'cc';
import { createTestGame } from 'cc/testing';
import { importProject } from '@copra/project';
import {
  asset,
  color,
  component,
  node,
  png,
  quat,
  scene,
  vec3,
  writeProject,
} from '../../../tools/fixtures';

const typed = (type, fields) => ({ __type__: `cc.${type}`, ...fields });
const child = (path) => typed('animation.HierarchyPath', { path });
const sprite = typed('animation.ComponentPath', { component: 'cc.Sprite' });
const frame = (name) => asset(`assets/${name}.png`, 'spriteFrame');
const clip = (fields) =>
  typed('AnimationClip', { _duration: 1, sample: 60, speed: 1, wrapMode: 1, ...fields });
const channel = (_times, _values) => ({ _curve: { _times, _values } });
const reals = (...keys) =>
  channel(
    keys.map((_, i) => i),
    keys.map((key) => (typeof key === 'number' ? { value: key } : key)),
  );
const track = (type, _paths, fields) =>
  typed(`animation.${type}`, { _binding: { path: { _paths } }, ...fields });
const rounded = (...numbers) => numbers.map((number) => Math.round(number * 1000) / 1000 + 0);
let host;

afterEach(() => host?.end());

function projectWith(saved) {
  const animation = component('cc.Animation', {
    playOnLoad: true,
    _clips: [asset('assets/intro.anim')],
    _defaultClip: asset('assets/intro.anim'),
  });
  const icon = node('icon', { position: [1, 2, 3] }, [
    component('cc.UITransform'),
    component('cc.Sprite', { _sizeMode: 0 }),
  ]);
  return writeProject({
    'assets/a.png': png(2, 2),
    'assets/b.png': png(4, 4),
    'assets/intro.anim': saved,
    'assets/main.scene': scene([node('actor', {}, [animation, icon])]),
  });
}

/** Plays the clip of a saved scene up to a quarter of a second, and returns the node `icon`. */
async function atAQuarter(saved) {
  host = await createTestGame({ project: projectWith(saved) });
  host.step();
  const state = find('actor').getComponent(Animation).getState('intro');
  expect(state.isPlaying).toBe(true);
  state.setTime(0.25);
  host.step();
  return find('actor/icon');
}

test('a clip with tracks plays from a saved scene', async () => {
  const icon = await atAQuarter([
    clip({
      _tracks: [
        { __id__: 1 },
        track('UntypedTrack', [child('icon'), sprite, 'color'], {
          _channels: [{ ...reals(200, 0), property: 'g' }],
        }),
        track('ObjectTrack', [child('icon'), sprite, 'spriteFrame'], {
          _channel: channel([0, 0.2], [frame('a'), frame('b')]),
        }),
        track('QuatTrack', [child('/'), 'rotation'], {
          _channel: channel(
            [0, 1],
            [{ value: quat(0, 0, 0, 0.5) }, { value: quat(0, 0, 0.6, 0.8) }],
          ),
        }),
        track('SizeTrack', [child('icon'), { component: 'cc.UITransform' }, 'contentSize'], {
          _channels: [reals(0, 40), reals()],
        }),
      ],
    }),
    track('VectorTrack', [{ __id__: 2 }, 'position'], {
      _nComponents: 3,
      _channels: [
        reals({ value: 0, interpolationMode: 2 }, 64),
        reals({ value: 0, easingMethod: 2 }, 16),
        reals(),
        reals(),
      ],
    }),
    child('icon'),
  ]);
  const { color, spriteFrame } = icon.getComponent(Sprite);
  expect(rounded(icon.x, icon.y, icon.z)).toEqual([10, 1, 3]);
  expect([color.r, color.g, spriteFrame.width]).toEqual([255, 150, 4]);
  expect(icon.getComponent(UITransform).contentSize).toMatchObject({ width: 10, height: 100 });
  expect(icon.parent.rotation.z).toBeCloseTo(Math.sin(Math.asin(0.6) / 4));
});

test('a clip from before Creator 3.3 plays, with its easings', async () => {
  const curve = (modifiers, values, more) => ({ modifiers, data: { keys: 0, values, ...more } });
  const icon = await atAQuarter(
    clip({
      _keys: [[0, 1]],
      _commonTargets: [{ modifiers: [child('icon'), 'scale'] }],
      _curves: [
        curve([child('icon'), 'position'], [vec3(0, 0, 0), vec3(16, 0, 0)], {
          easingMethods: { 0: 'quadIn' },
        }),
        curve([child('/'), 'position'], [vec3(0, 0, 0), vec3(0, 100, 0)], {
          easingMethod: [0.42, 0, 0.58, 1],
        }),
        curve([child('icon'), sprite, 'color'], [color(9, 9, 9, 255), color(0, 0, 0, 0)], {
          interpolate: false,
        }),
        curve([child('icon'), sprite, 'spriteFrame'], [frame('a'), frame('b')]),
        { ...curve(['y'], [0, 8]), commonTarget: 0 },
      ],
    }),
  );
  const { color: tint, spriteFrame } = icon.getComponent(Sprite);
  // 12.916 is where CSS's ease-in-out is after a quarter.
  expect(rounded(icon.x, icon.parent.y, icon.scale.x, icon.scale.y)).toEqual([1, 12.916, 1, 2]);
  expect([tint.r, tint.a, spriteFrame.width]).toEqual([9, 255, 2]);
});

test('a clip that lists its curves by node plays', async () => {
  const position = { keys: 0, values: [vec3(0, 0, 0), vec3(8, 0, 0)] };
  const icon = await atAQuarter([
    clip({ _keys: [[0, 1]], curveDatas: { icon: { props: { position } } } }),
  ]);
  expect(icon.x).toBeCloseTo(2);
});

test('a track that cannot be played is reported, and the others play', async () => {
  const saved = clip({
    _tracks: [
      track('RealArrayTrack', ['weights']),
      track('RealTrack', ['x'], { _channel: channel([0, 1], [{ value: 1 }]) }),
      track('RealTrack', [child('icon'), 'x'], { _channel: reals(0, 8) }),
    ],
  });
  expect((await importProject(projectWith(saved))).problems).toMatchObject([
    { kind: 'unsupported', file: 'assets/intro.anim', where: 'track 1' },
    { kind: 'broken', file: 'assets/intro.anim', where: 'track 2' },
  ]);
  expect((await atAQuarter(saved)).x).toBeCloseTo(2);
});

describe('clips that were copied out of a model', () => {
  const turn = (degrees) => Quat.fromEuler(new Quat(), 0, 0, degrees);
  const keys = (...values) => ({
    times: { __type__: 'TypedArray', array: values.map((_, i) => i) },
    values: {
      _values: { __type__: 'TypedArray', array: values.flatMap((value) => Object.values(value)) },
    },
  });
  const modelClip = (x, ...degrees) =>
    clip({
      wrapMode: 2,
      enableTrsBlending: true,
      _exoticAnimation: {
        _nodeAnimations: [
          {
            _path: 'arm',
            _position: keys(new Vec3(x, 0, 0)),
            _rotation: keys(...degrees.map(turn)),
          },
          { _path: 'arm/hand', _position: keys(new Vec3(1, 0, 0), new Vec3(1, 0, 0)) },
        ],
      },
    });

  async function startHero() {
    const target = node('hand Socket');
    const skeletal = component('cc.SkeletalAnimation', {
      _clips: [asset('assets/swing.anim'), asset('assets/rest.anim')],
      _sockets: [typed('SkeletalAnimation.Socket', { path: 'arm/hand', target })],
    });
    const project = writeProject({
      'assets/swing.anim': modelClip(0, 0, 170),
      'assets/rest.anim': modelClip(10, 0),
      'assets/main.scene': scene([
        node('hero', { position: [5, 5, 5] }, [skeletal, node('arm', {}, [node('hand')]), target]),
      ]),
    });
    host = await createTestGame({ project });
    return find('hero').getComponent(SkeletalAnimation);
  }

  test('turn joints at an even rate, and the sockets of a copy follow its own joints', async () => {
    const hero = await startHero();
    const copy = instantiate(hero.node);
    copy.parent = hero.node.parent;
    copy.getComponent(SkeletalAnimation).play('swing');
    for (let frame = 0; frame < 60; frame++) {
      host.step();
      const [hand, socket] = ['arm/hand', 'hand Socket'].map((path) => copy.getChildByPath(path));
      expect(hand.parent.rotation.z).toBeCloseTo(turn((170 * frame) / 60).z, 5);
      expect(Vec3.distance(socket.worldPosition, hand.worldPosition)).toBeLessThan(1e-9);
    }
    expect(find('hero/hand Socket').position).toEqual(Vec3.ZERO);
  });

  test('give a socket the turn and the scale of a mirrored joint', async () => {
    const hero = await startHero();
    const [arm, hand] = [find('hero/arm'), find('hero/arm/hand')];
    arm.setScale(2, 2, 2);
    arm.setRotationFromEuler(10, 20, 30);
    hand.setScale(1, -3, 0.5);
    hand.setRotationFromEuler(-70, 140, 5);
    hero.rebuildSocketAnimations();
    expect(find('hero/hand Socket').worldMatrix.equals(hand.worldMatrix)).toBe(true);
  });

  test('blend in a cross-fade', async () => {
    const hero = await startHero();
    hero.play('swing');
    Object.assign(hero.getState('swing'), { time: 0.5, speed: 0 });
    hero.crossFade('rest', 1);
    host.step(15);
    const arm = find('hero/arm');
    expect(rounded(arm.x, arm.eulerAngles.z, find('hero/hand Socket').angle)).toEqual([
      2.5, 63.75, 63.75,
    ]);
  });

  test('list their joints, and a joint gets one socket', async () => {
    const hero = await startHero();
    expect(hero.querySockets()).toEqual(['arm', 'arm/hand']);
    expect(hero.createSocket('arm/hand')).toBe(find('hero/hand Socket'));
    const socket = hero.createSocket('arm');
    hero.node.setScale(0, 0, 0);
    hero.play('rest');
    host.step();
    expect([socket.parent.name, socket.x]).toEqual(['hero', 10]);
  });
});
