// tsx import-projects.ts FOLDER FILES NODES: writes a project with about that many files and nodes.
import {
  asset,
  component,
  instance,
  node,
  png,
  prefab,
  scene,
  size,
  vec3,
  writeFiles,
} from '../../tools/fixtures';

const folder = process.argv[2];
const [fileCount, nodeCount] = process.argv.slice(3).map(Number);
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));

const picture = (index: number) =>
  `assets/resources/${Math.floor(index / 50)}/picture-${index}.png`;
const card = (index: number) => `assets/resources/cards/card-${index}.prefab`;
const sprite = (name: string, index: number, children: ReturnType<typeof node>[] = []) =>
  node(name, { layer: 1 << 25 }, [
    component('cc.UITransform', { _contentSize: size(32, 32) }),
    component('cc.Sprite', { _spriteFrame: asset(picture(index), 'spriteFrame') }),
    ...children,
  ]);

// As in real projects, four of five files are pictures. Each prefab has ten nodes.
const cards = fileCount / 5;
const instances = times(nodeCount / 10, (i) =>
  instance(card(i % cards), [['Card', '_lpos', vec3(i, 0, 0)]]),
);
writeFiles(folder, {
  'package.json': { name: 'generated' },
  ...Object.fromEntries(
    times(cards * 4, (i) => [
      picture(i),
      png(64, 64, (x, y) => [i & 255, i >> 8, (x * y * i) & 255, 255]),
    ]),
  ),
  ...Object.fromEntries(
    times(cards, (i) => [
      card(i),
      prefab(
        sprite(
          'Card',
          i * 4,
          times(9, (k) => sprite(`Part${k}`, i * 4 + (k % 4))),
        ),
      ),
    ]),
  ),
  'assets/main.scene': scene([
    node('Canvas', {}, [component('cc.UITransform'), component('cc.Canvas'), ...instances]),
  ]),
});
