import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as cc from 'cc';
import {
  asset,
  component,
  instance,
  node,
  png,
  prefab,
  scene,
  size,
  uuidOf,
  vec3,
} from '../../../tools/fixtures';
import { describe as describeTree } from './fixtures/describe.mjs';
import { load, loadScene, loadUuid, open } from './support';

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const { files } = JSON.parse(readFileSync(fixture('prefab-rules.expected.json'), 'utf8'));

test.each(Object.keys(files))('%s loads as it does in Cocos Creator', async (path) => {
  await open(fixture('prefab-rules'));
  const loaded = await loadUuid(files[path].uuid);
  const root = path.endsWith('.scene') ? loaded.scene : cc.instantiate(loaded);
  expect(describeTree(cc, root)).toEqual(files[path].lines);
});

test('the later override wins, whether it names the setter or the storage', async () => {
  const target = 'Box:cc.UITransform';
  const bySetter: [string, string, unknown] = [target, 'contentSize', size(1, 1)];
  const byStorage: [string, string, unknown] = [target, '_contentSize', size(2, 2)];
  await open({
    'assets/box.prefab': prefab(
      node('Box', {}, [component('cc.UITransform', { _contentSize: size(9, 9) })]),
    ),
    'assets/main.scene': scene([
      instance('assets/box.prefab', [bySetter, byStorage]),
      instance('assets/box.prefab', [byStorage, bySetter]),
      instance('assets/box.prefab', [bySetter, [target, '_contentSize.width', 3]]),
    ]),
  });
  const { children } = await loadScene('assets/main.scene');
  expect(children.map((box) => box.getComponent(cc.UITransform)!.width)).toEqual([2, 1, 3]);
});

test('a node that was saved with an empty name keeps it', async () => {
  await open({ 'assets/a.prefab': prefab(node('Root', {}, [node('')])) });
  expect(cc.instantiate(await load<cc.Prefab>('assets/a.prefab')).children[0].name).toBe('');
});

test('a prefab whose root is an instance is a variant of that prefab', async () => {
  await open({
    'assets/base.prefab': prefab(node('Base', {}, [node('Arm', { position: [1, 0, 0] })])),
    'assets/variant.prefab': prefab(
      instance('assets/base.prefab', [['Arm', '_lpos', vec3(5, 0, 0)]]),
    ),
  });
  const variant = cc.instantiate(await load<cc.Prefab>('assets/variant.prefab'));
  expect(variant.getChildByName('Arm')!.position.x).toBe(5);
});

test('a script keeps its own prefab, and fields with the names that the editor uses', async () => {
  const part = { __type__: 'Part', node: node('Barrel'), _id: 7 };
  const gun = component('assets/Gun.ts', {
    self: { __id__: 0 },
    part,
    label: asset('assets/a.txt'),
  });
  await open({
    'assets/Gun.ts': `import { _decorator, Component, Node, Prefab, TextAsset } from 'cc';
      const { ccclass, property } = _decorator;
      @ccclass('Part') class Part { @property(Node) node = null; @property _id = 0; }
      @ccclass('Gun') export class Gun extends Component {
        @property(Prefab) self = null; @property(Part) part = null; @property(TextAsset) label = null;
      }`,
    'assets/a.txt': 'pew',
    'assets/gun.prefab': prefab(node('Gun', {}, [gun, part.node])),
  });
  const loaded = await load<cc.Prefab>('assets/gun.prefab');
  const script: any = cc.instantiate(loaded).getComponent('Gun');
  expect(script.self).toBe(loaded);
  expect([script.part.node.name, script.part._id, script.label.text]).toEqual(['Barrel', 7, 'pew']);
});

test("overrides reach a script's fields that are named like a node's own", async () => {
  const outside = node('Outside');
  const spawner = component('assets/Spawner.ts', {
    parent: null,
    _prefab: asset('assets/a.prefab'),
  });
  const target = `A:${spawner.__type__}`;
  await open({
    'assets/Spawner.ts': `import { _decorator, Component, Node, Prefab } from 'cc';
      const { ccclass, property } = _decorator;
      @ccclass('Spawner') export class Spawner extends Component {
        @property(Node) parent = null; @property(Prefab) _prefab = null;
      }`,
    'assets/a.prefab': prefab(node('A', {}, [spawner, node('Child')])),
    'assets/main.scene': scene([
      outside,
      instance('assets/a.prefab', [
        [target, 'parent', outside],
        [target, '_prefab', null],
        ['A', '_children.0', outside],
      ]),
    ]),
  });
  const root = await loadScene('assets/main.scene');
  const script: any = root.getComponentInChildren('Spawner');
  expect([script.parent.name, script._prefab]).toEqual(['Outside', null]);
  expect(script.node.children[0].name).toBe('Child');
});

test("an override changes one part of a node's vector, also where the prefab has the default", async () => {
  await open({
    'assets/box.prefab': prefab(node('Box')),
    'assets/main.scene': scene([
      instance('assets/box.prefab', [
        ['Box', '_lscale.y', 2],
        ['Box', 'position.x', 4],
      ]),
      instance('assets/box.prefab'),
    ]),
  });
  const [changed, other] = (await loadScene('assets/main.scene')).children;
  expect([changed.scale, changed.position]).toEqual([cc.v3(1, 2, 1), cc.v3(4, 0, 0)]);
  expect(other.scale).toEqual(cc.v3(1, 1, 1));
});

test('a saved scene that is released before it runs lets go of its assets', async () => {
  await open({
    'assets/a.png': png(2, 2),
    'assets/main.scene': scene([
      node('A', {}, [
        component('cc.Sprite', { _spriteFrame: asset('assets/a.png', 'spriteFrame') }),
      ]),
    ]),
  });
  const loaded = await loadUuid(uuidOf('assets/main.scene'));
  const frame = loaded.scene.getComponentInChildren(cc.Sprite).spriteFrame;
  cc.assetManager.releaseAsset(loaded);
  cc.director.tick(0);
  cc.director.tick(0);
  expect([frame.refCount, frame.isValid]).toEqual([0, false]);
});
