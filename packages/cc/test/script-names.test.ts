// Less known names that the scripts of real projects use.
import * as cc from 'cc';
import { assetManager, director, find, game, geometry, loader, resources, v3 } from 'cc';
import { createTestGame } from 'cc/testing';
import { asset, component, node, png, prefab, scene } from '../../../tools/fixtures';
import { uuidOf, writeProject } from '../../../tools/fixtures';

const sprite = component('cc.Sprite', { _spriteFrame: asset('assets/coin.png', 'spriteFrame') });
const project = writeProject({
  'assets/Saves.ts': `import { _decorator, Component } from 'cc';
    @_decorator.ccclass('Saves') export class Saves extends Component {
      start() {
        indexedDB.open('saves').onerror = (event) => { this.error = event.target.error; this.start(); };
      }
    }`,
  'assets/main.scene': scene([
    node('Box', { position: [0, 0, -10] }, [component('assets/Saves.ts')]),
  ]),
  'assets/levels/first.scene': scene(),
  'assets/coin.png': png(2, 2),
  'assets/resources/coin.prefab': prefab(node('Coin', {}, [sprite])),
});

let host;
beforeEach(async () => {
  host = await createTestGame({ project, scene: 'main', physics: false, physics2d: false });
});
afterEach(() => host.end());

test("a node's transform can be read under the names that Cocos stores it by", () => {
  const box = find('Box');
  box.setScale(1, 2, 3);
  box.angle = 30;
  expect([box._lpos.z, box._lscale.y, box._euler.z]).toEqual([-10, 2, 30]);
  expect(box._lrot).toEqual(box.getRotation());
});

test('game.canvas is a blank canvas of the size of the screen', () => {
  const { width, height } = cc.screen.windowSize;
  expect(game.canvas).toMatchObject({ id: 'GameCanvas', width, height });
  expect(game.container.id).toBe('Cocos3dGameContainer');
});

test('opening an IndexedDB fails with an error event, and a script may try again forever', async () => {
  await host.stepAsync(3);
  expect(find('Box').getComponent('Saves').error.message).toContain('no IndexedDB');
});

test('rayModel measures in the world, whatever the scale of the node', () => {
  const renderer = find('Box').addComponent(cc.MeshRenderer);
  renderer.mesh = cc.utils.createMesh(cc.primitives.box());
  renderer.node.scale = v3(1, 1, 4);
  const distanceFrom = (x) =>
    geometry.intersect.rayModel(new geometry.Ray(x, 0.1, 0, 0, 0, -1), renderer.model);
  expect(distanceFrom(0)).toBeCloseTo(8);
  expect(distanceFrom(0.6)).toBe(0);
});

test("a bundle's config lists scenes that can be loaded by their address", async () => {
  const urls = [];
  assetManager.main.config.scenes.forEach(({ url }) => urls.push(url));
  expect(urls.sort()).toEqual(['db://assets/levels/first.scene', 'db://assets/main.scene']);
  director.loadScene(urls[0]);
  await host.stepAsync(3);
  expect(host.scene.name).toBe('first');
});

test('getDependsRecursively lists what an asset needs, and the asset last', async () => {
  const coin = await new Promise((done) => resources.load('coin', (_, loaded) => done(loaded)));
  const uuids = loader.getDependsRecursively(coin);
  expect(uuids).toContain(uuidOf('assets/coin.png'));
  expect(uuids.at(-1)).toBe(coin.uuid);
});

test('a Widget under a node without a UITransform aligns to the screen', () => {
  const panel = new cc.Node('Panel');
  panel.parent = find('Box');
  const widget = panel.addComponent(cc.Widget);
  widget.isAlignLeft = widget.isAlignRight = true;
  widget.left = widget.right = 10;
  widget.updateAlignment();
  const { width } = cc.view.getVisibleSize();
  expect([panel.width, panel.position.x]).toEqual([width - 20, width / 2]);
});
