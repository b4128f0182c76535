import { find, ScrollView, Sprite, Toggle } from 'cc';
import { createTestGame } from 'cc/testing';
import {
  asset,
  component,
  node,
  png,
  scene,
  size,
  uuidOf,
  vec2,
  writeProject,
} from '../../../tools/fixtures';

let host;
afterEach(() => host.end());

const box = (name, width, height, parts = [], position = [0, 0, 0]) =>
  node(name, { position }, [
    component('cc.UITransform', {
      _contentSize: size(width, height),
      _anchorPoint: vec2(0.5, 0.5),
    }),
    ...parts,
  ]);

test('saved controls and layouts come back as they were saved, with Widgets aligned before start', async () => {
  const bar = component('cc.Sprite');
  const content = box('Content', 100, 500);
  const project = writeProject({
    'assets/normal.png': png(4, 4),
    'assets/icon.png': png(4, 4),
    'assets/Slide.ts': `
      import { _decorator, Component } from 'cc';
      @_decorator.ccclass('Slide')
      export class Slide extends Component {
        start() { this.node.setPosition(this.node.position.x, this.node.position.y - 1); }
      }`,
    'assets/main.scene': scene([
      box('Panel', 400, 200, [
        box('Pinned', 20, 20, [
          component('cc.Widget', { _alignFlags: 1, _top: 0.1, _isAbsTop: false, _lockFlags: 0 }),
          component('assets/Slide.ts'),
        ]),
        box('Row', 100, 20, [
          component('cc.Layout', { _layoutType: 1, _isAlign: true, _spacingX: 10 }),
          box('A', 20, 20),
          box('B', 20, 20, [], [0, 50, 0]),
        ]),
        box('Health', 200, 20, [
          component('cc.ProgressBar', { _barSprite: bar, _totalLength: 200, _progress: 0.25 }),
          box('Bar', 200, 20, [bar]),
        ]),
        box('Group', 0, 0, [
          component('cc.ToggleContainer'),
          ...[false, true].map((_isChecked, i) =>
            box(`T${i}`, 9, 9, [component('cc.Toggle', { _isChecked })]),
          ),
        ]),
        box('Icon', 9, 9, [
          component('cc.Sprite', { _spriteFrame: asset('assets/icon.png', 'spriteFrame') }),
          component('cc.Button', {
            _transition: 2,
            _normalSprite: asset('assets/normal.png', 'spriteFrame'),
          }),
        ]),
        box('List', 100, 100, [
          component('cc.ScrollView', { brake: 0.75, horizontal: false, _content: content }),
          content,
        ]),
      ]),
    ]),
  });
  host = await createTestGame({ project });
  host.step(2);
  expect(find('Panel/Pinned').y).toBe(100 - 20 - 10 - 1);
  expect(find('Panel/Row/B').position).toMatchObject({ x: -10, y: 0 });
  expect(find('Panel/Health/Bar').width).toBe(50);
  expect(
    find('Panel/Group')
      .getComponentsInChildren(Toggle)
      .map((each) => each.isChecked),
  ).toEqual([false, true]);
  expect(find('Panel/Icon').getComponent(Sprite).spriteFrame.uuid).toBe(
    uuidOf('assets/icon.png', 'spriteFrame'),
  );
  expect(find('Panel/List').getComponent(ScrollView)).toMatchObject({
    brake: 0.75,
    horizontal: false,
  });
});

test('in a project, a fling goes as far as in Cocos, and farther in longer content', async () => {
  const camera = component('cc.Camera', { _projection: 0, _far: 2000, _visibility: -1 });
  const content = box('Content', 300, 3000);
  const project = writeProject({
    'settings/v2/packages/project.json': {
      general: { designResolution: { width: 800, height: 600 } },
    },
    'assets/main.scene': scene([
      box('Canvas', 800, 600, [
        component('cc.Canvas', { _cameraComponent: camera }),
        node('Camera', {}, [camera]),
        box('List', 300, 300, [component('cc.ScrollView', { _content: content }), content]),
      ]),
    ]),
  });
  host = await createTestGame({ project });
  const list = find('Canvas/List').getComponent(ScrollView);
  // Measured in a game built by Creator 3.8.7, for a finger that moves 10 units per frame.
  for (const [height, brake, way] of [
    [3000, 0.75, 250],
    [1000, 0.75, 138],
    [3000, 0.25, 1689],
  ]) {
    list.content.height = height;
    list.brake = brake;
    list.scrollToTop();
    await host.touch('start', { id: 0, x: 400, y: 200 });
    for (let y = 210; y <= 300; y += 10) await host.touch('move', { id: 0, x: 400, y });
    await host.touch('end', { id: 0, x: 400, y: 300 });
    host.step(600);
    expect(list.isAutoScrolling()).toBe(false);
    expect((list.getScrollOffset().y - 100) / way).toBeCloseTo(1, 0.5);
  }
});
