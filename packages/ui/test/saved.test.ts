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
