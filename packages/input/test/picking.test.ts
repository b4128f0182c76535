import {
  BoxCollider,
  Camera,
  Canvas,
  director,
  geometry,
  input,
  Layers,
  Mask,
  MeshRenderer,
  Rect,
  Scene,
  UITransform,
  v2,
  v3,
} from 'cc';
import fc from 'fast-check';
import { box, camera, cube, empty, finger, HOVER, TOUCH, useStage } from './stage';

const stage = useStage();
const { watch, heard } = stage;
const top = (x = 400, y = 300, pointer = undefined) => input.pick(x, y, pointer)?.node.name;
const listening = (node, type = 'touchstart') => (node.on(type, () => {}), node);

describe('2D nodes', () => {
  test('of zero size are never hit, not even at their origin', () => {
    listening(box(stage.canvas, 'empty', 0, 0, 0));
    expect(top()).toBeUndefined();
  });

  test('are hit in screen space in a scene with no Canvas', async () => {
    const scene = new Scene('bare');
    director.runSceneImmediate(scene);
    const node = empty(scene, 'node', 60, 40);
    node.setContentSize(20, 20);
    watch(TOUCH, node);
    await stage.tap(65, 45);
    await stage.tap(75, 45);
    expect(heard()).toEqual(['node touchstart', 'node touchend']);
  });

  test('are picked for the mouse and for touches separately', () => {
    listening(box(stage.canvas, 'touchable'));
    listening(box(stage.canvas, 'hoverable'), 'mousemove');
    expect([top(), top(400, 300, 'mouse')]).toEqual(['touchable', 'hoverable']);
  });

  test('are not hit off the canvas, or on a layer that their camera does not see', () => {
    listening(box(stage.canvas, 'wide', 0, 0, 2000));
    expect([top(800), top(801)]).toEqual(['wide', undefined]);
    stage.canvas.getComponent(Canvas).cameraComponent.visibility = Layers.Enum.DEFAULT;
    expect(top()).toBeUndefined();
  });

  test('are not hit where a mask hides them', () => {
    const frame = box(stage.canvas, 'frame');
    frame.addComponent(Mask);
    listening(box(frame, 'content', 0, 0, 400));
    expect([top(440), top(460)]).toEqual(['content', undefined]);
  });

  test('follow a scrolling camera, and a move to another Canvas', () => {
    const node = listening(box(stage.canvas, 'node'));
    stage.canvas.getChildByName('Camera').x += 200;
    expect([top(400), top(200)]).toEqual([undefined, 'node']);
    node.parent = empty(stage.scene, 'screen space', 700, 100);
    expect([top(200), top(700, 100)]).toEqual([undefined, 'node']);
  });

  test('cover 3D nodes', () => {
    camera(stage.scene);
    listening(cube(stage.scene, 'cube'));
    const button = listening(box(stage.canvas, 'button'));
    expect(top()).toBe('button');
    button.active = false;
    expect(top()).toBe('cube');
  });
});

describe('3D nodes', () => {
  let lens;
  beforeEach(() => void (lens = camera(stage.scene)));

  test('get touch and mouse events, which tell the point, normal and distance of the hit', async () => {
    const node = cube(stage.scene, 'cube');
    watch([...TOUCH, ...HOVER], node);
    let hit;
    node.on('touchstart', (event) => (hit = event.hit));
    await stage.mouse('move', 400, 300);
    await stage.tap(400, 300);
    await stage.touch('start', finger());
    await stage.touch('end', finger(100));
    node.x = 5;
    stage.step();
    expect(heard().join()).toBe(
      'cube mouseenter,cube touchstart,cube touchend,cube touchstart,cube touchcancel,cube mouseleave',
    );
    expect(hit.point.equals(v3(0, 0, 0.5)) && hit.normal.equals(v3(0, 0, 1))).toBe(true);
    expect(hit.distance).toBeCloseTo(9.5);
  });

  test('rank by distance, and one that nothing listens to blocks nothing', () => {
    listening(cube(stage.scene, 'near', 0, 0, 2));
    listening(cube(stage.scene, 'far'));
    cube(stage.scene, 'deaf', 0, 0, 4);
    expect(top()).toBe('near');
  });

  test('are hit through their descendants: the target is the nearest listener above the shape', async () => {
    const car = empty(stage.scene, 'car');
    const axle = empty(car, 'axle');
    const wheel = cube(axle, 'wheel');
    watch(TOUCH, car);
    expect(top()).toBe('car');
    watch(['touchstart'], axle);
    await stage.tap(400, 300);
    expect(heard()).toEqual(['axle touchstart', 'car touchstart', 'car touchend']);
    wheel.visible = false;
    expect(top()).toBeUndefined();
  });

  test('are hit only between the near and far planes, on layers that the camera sees', () => {
    const node = listening(cube(stage.scene, 'cube'));
    lens.far = 9;
    expect(top()).toBeUndefined();
    Object.assign(lens, { far: 100, near: 11 });
    expect(top()).toBeUndefined();
    lens.near = 1;
    expect(top()).toBe('cube');
    node.layer = Layers.Enum.UI_2D;
    expect(top()).toBeUndefined();
  });

  test("are not picked by a Canvas's camera", () => {
    listening(cube(stage.scene, 'cube', 400, 300)).setScale(50, 50, 50);
    expect(top()).toBeUndefined();
  });

  test('are picked by the camera of the highest priority whose viewport has the point', () => {
    listening(cube(stage.scene, 'main')).setScale(20, 20, 1);
    listening(cube(stage.scene, 'mapped', 100, 0, -20)).setScale(90, 90, 1);
    const map = empty(stage.scene, 'map', 100, 0, 10).addComponent(Camera);
    map.rect = new Rect(0.5, 0, 0.5, 1);
    map.priority = 1;
    expect([top(300), top(500)]).toEqual(['main', 'mapped']);
    map.priority = -1;
    expect(top(500)).toBe('main');
  });

  test('are hit through colliders too, of which a trigger counts for its own node only', async () => {
    await stage.restart({ physics: 'builtin' });
    camera(stage.scene);
    const guard = listening(empty(stage.scene, 'guard'));
    const sight = empty(guard, 'sight').addComponent(BoxCollider);
    expect(top()).toBe('guard');
    sight.isTrigger = true;
    expect(top()).toBeUndefined();
    listening(sight.node);
    expect(top()).toBe('sight');
    sight.center = v3(3, 0, 0);
    expect([top(), top(625)]).toEqual([undefined, 'sight']);
  });

  test('follow a change of mesh, and the loss of one', () => {
    const renderer = listening(cube(stage.scene, 'cube')).getComponent(MeshRenderer);
    const { mesh } = renderer;
    expect(top()).toBe('cube');
    renderer.mesh = null;
    expect(top()).toBeUndefined();
    renderer.mesh = mesh;
    expect(top()).toBe('cube');
    renderer.enabled = false;
    expect(top()).toBeUndefined();
  });
});

describe('the index agrees with a brute-force search', () => {
  /** Runs rounds of edits, each followed by enough picks for the index to be rebuilt. */
  function agrees(create, edit, search) {
    return fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 2 ** 30 }), async (seed) => {
        const random = (size = 1) => ((seed = (seed * 16807) % 2147483647) / 2147483647) * size;
        const choose = (list) => list[Math.floor(random(list.length))];
        await stage.restart();
        const lens = camera(stage.scene);
        let nodes = [];
        const grow = () => nodes.push(listening(create(random, random() < 0.3 && choose(nodes))));
        for (let i = 0; i < 150; i++) grow();
        let hits = 0;
        for (const edits of [0, 3, 120, 10]) {
          for (let i = 0; i < edits; i++) {
            const node = choose(nodes);
            const common = [
              grow,
              () => (node.active = !node.active),
              () => node.destroy(),
              () => node.setSiblingIndex(0),
            ];
            choose([...common, ...edit(node, random)])();
          }
          stage.step();
          nodes = nodes.filter((node) => node.isValid);
          const ordered = [];
          stage.scene.walk(
            (node) => node.activeInHierarchy && node.touchEnabled && ordered.push(node),
          );
          for (let i = 0; i < 70; i++) {
            const [x, y] = [random(800), random(600)];
            const found = input.pick(x, y)?.node;
            // Comparing every pick would take too long, and the early ones are scans.
            if (i % 3 === 0) expect(found?.uuid).toBe(search(ordered, x, y, lens)?.uuid);
            if (found) hits++;
          }
        }
        expect(hits).toBeGreaterThan(20);
      }),
      { seed: 7, numRuns: 5, endOnFailure: true },
    );
  }

  test('among rectangles that move, turn, resize, come and go', () =>
    agrees(
      (random, parent) =>
        box(
          parent || stage.canvas,
          'node',
          random(700) - 350,
          random(500) - 250,
          random(120),
          random(120),
        ),
      (node, random) => [
        () => node.setPosition(random(700) - 350, random(500) - 250, random(50)),
        () => (node.angle = random(360)),
        () => node.setScale(random(4) - 2, random(2), 1),
        () => node.setContentSize(random(200), random(200)),
        () => node.setAnchorPoint(random(), random()),
        () => (node.parent = stage.canvas),
      ],
      (nodes, x, y) => nodes.findLast((node) => node.getComponent(UITransform).hitTest(v2(x, y))),
    ));

  test('among meshes that move, turn, come and go', () =>
    agrees(
      (random, parent) =>
        cube(parent || stage.scene, 'node', random(12) - 6, random(10) - 5, -random(6)),
      (node, random) => [
        () => node.setPosition(random(12) - 6, random(10) - 5, -random(6)),
        () => node.setRotationFromEuler(random(360), random(360), 0),
        () => node.setScale(0.5 + random(), 0.5 + random(), 1),
      ],
      (nodes, x, y, lens) => {
        const { o, d } = lens.screenPointToRay(x, y);
        const near = 1 / -d.z;
        let [best, least] = [undefined, Infinity];
        for (const node of nodes) {
          // The ray in the node's space, where its mesh is the unit box.
          const from = node.inverseTransformPoint(v3(), o);
          const way = node.inverseTransformPoint(v3(), o.clone().add(d)).subtract(from);
          const stretch = way.length();
          way.normalize();
          const ray = new geometry.Ray(from.x, from.y, from.z, way.x, way.y, way.z);
          const distance =
            geometry.intersect.rayAABB(ray, new geometry.AABB(0, 0, 0, 0.5, 0.5, 0.5)) / stretch;
          if (distance > near && distance < least) [best, least] = [node, distance];
        }
        return best;
      },
    ));
});

test('picking agrees with hitTest while nodes keep moving, change and come to rest', () => {
  let seed = 7;
  const random = (range) => ((seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5) * range;
  const parents = [box(stage.canvas, 'plain'), box(stage.canvas, 'turned')];
  parents[1].angle = 30;
  parents[1].setScale(-1.5, 0.7, 0);
  const nodes = Array.from({ length: 80 }, (_, i) => box(parents[i % 2], String(i), 0, 0, 60, 30));
  for (const node of nodes) node.touchEnabled = true;
  let hits = 0;
  for (let turn = 0; turn < 400; turn++) {
    const resting = turn > 100 && turn < 300 ? 60 : 0;
    for (const node of nodes.slice(resting)) node.setPosition(random(400), random(300));
    const node = nodes[(turn * 7) % 80];
    if (turn % 5 === 0) node.setScale(random(6), random(6));
    if (turn % 5 === 1) node.setAnchorPoint(random(4), random(4));
    if (turn % 5 === 2) node.angle = random(360);
    if (turn % 5 === 3) node.parent = parents[turn % 2];
    if (turn % 15 === 4) node.active = !node.active;
    const at = v2(400 + random(400), 300 + random(300));
    const top = parents
      .flatMap(({ children }) => children)
      .findLast((each) => each.active && each.getComponent(UITransform).hitTest(at));
    expect(input.pick(at.x, at.y)?.node.name).toBe(top?.name);
    if (top) hits++;
  }
  expect(hits).toBeGreaterThan(100);
});
