import {
  BlockInputEvents,
  Button,
  Color,
  input,
  instantiate,
  Node,
  ProgressBar,
  Slider,
  Sprite,
  SpriteFrame,
  Toggle,
  ToggleContainer,
  UITransform,
} from 'cc';
import { add, box, drag, handler, host, record, sprite, tap, touch, useGame } from './support';

useGame();

describe('Button', () => {
  const { COLOR, SPRITE, SCALE } = Button.Transition;
  const button = (properties = {}) => add(sprite(host.canvas, 100, 50).node, Button, properties);

  test('the colour transition fades through hover and press, and greys out at once', async () => {
    const play = button({ transition: COLOR, pressedColor: Color.RED, duration: 0.5 });
    const tint = () => play.getComponent(Sprite).color.toHEX('#rrggbb');
    await host.mouse('move', 400, 300);
    host.step(30);
    expect(tint()).toBe('d3d3d3');
    await host.mouse('down', 400, 300);
    host.step(14);
    expect(play.getComponent(Sprite).color.g).toBeCloseTo(105.5, -0.5);
    host.step(16);
    expect(tint()).toBe('ff0000');
    play.interactable = false;
    expect(tint()).toBe('7c7c7c');
    play.interactable = true;
    await host.mouse('up', 400, 300);
    await host.mouse('move', 10, 10);
    host.step(30);
    expect(tint()).toBe('ffffff');
  });

  test('a colour shows as it is assigned, on a sprite added later and on a new target', () => {
    const play = add(box(host.canvas, 100, 50), Button, { transition: COLOR });
    play.normalColor = Color.BLUE;
    expect(play.addComponent(Sprite).color).toEqual(Color.BLUE);
    const icon = sprite(play.node, 10, 10);
    play.target = icon.node;
    expect(icon.color).toEqual(Color.BLUE);
  });

  test("the sprite transition swaps frames, and comes back to the sprite's own", async () => {
    const [own, pressedSprite, disabledSprite] = [0, 1, 2].map(() => new SpriteFrame());
    const face = sprite(host.canvas, 100, 50);
    face.sizeMode = Sprite.SizeMode.CUSTOM;
    face.spriteFrame = own;
    const play = add(face.node, Button, { transition: SPRITE, pressedSprite, disabledSprite });
    await host.mouse('move', 400, 300);
    expect(face.spriteFrame).toBe(own);
    await host.mouse('down', 400, 300);
    expect(face.spriteFrame).toBe(pressedSprite);
    await host.mouse('up', 400, 300);
    expect(face.spriteFrame).toBe(own);
    play.interactable = false;
    expect(face.spriteFrame).toBe(disabledSprite);
  });

  test.each([
    ['the mouse leaves', () => host.mouse('move', 700, 300)],
    ['it is disabled', (play) => (play.enabled = false)],
    ['it is hidden', (play) => (play.node.active = false)],
    ['it stops being interactable', (play) => (play.interactable = false)],
    ['its transition changes', (play) => (play.transition = COLOR)],
  ])('a button unzooms when %s', async (_, interrupt) => {
    const play = button({ transition: SCALE });
    await host.mouse('move', 400, 300);
    await host.mouse('down', 400, 300);
    host.step(10);
    expect(play.node.scale.x).toBe(1.2);
    await interrupt(play);
    host.step(10);
    expect(play.node.scale.x).toBe(1);
  });

  test('rapid taps do not make it grow, and a scale that a click sets is kept', async () => {
    const { node } = button({ transition: SCALE, duration: 0.3 });
    for (let i = 0; i < 5; i++) await tap(400, 300);
    host.step(30);
    expect(node.scale.x).toBe(1);
    node.on('click', () => node.setScale(3, 3));
    await tap(400, 300);
    host.step(30);
    expect(node.scale.x).toBe(3);
  });

  test('a button removes only its own listeners', async () => {
    const play = button();
    const heard = record(play.node, 'touchstart', 'touchend', 'click');
    play.node.on('touchstart', () => heard.push('with the button as this'), play);
    play.enabled = false;
    await tap(400, 300);
    expect(heard).toEqual(['touchstart', 'with the button as this', 'touchend']);
  });

  test('the first finger alone decides the click', async () => {
    const clicks = record(button().node, 'click');
    await touch('start', 400, 300, 0);
    await touch('start', 410, 300, 1);
    await touch('end', 410, 300, 1);
    expect(clicks).toEqual([]);
    await touch('end', 400, 300, 0);
    expect(clicks).toEqual(['click']);
  });

  test('a finger lifted outside does not click in the W3C touch model either', async () => {
    input.touchModel = 'w3c';
    const clicks = record(button().node, 'click');
    await drag([400, 300], [600, 300]);
    await tap(400, 300);
    expect(clicks).toEqual(['click']);
  });

  test('a press that was interrupted does not click, and the next one does', async () => {
    const play = button();
    const clicks = record(play.node, 'click');
    await touch('start', 400, 300);
    play.interactable = false;
    play.interactable = true;
    await touch('end', 400, 300);
    expect(clicks).toEqual([]);
    await tap(400, 300);
    expect(clicks).toEqual(['click']);
  });

  test('a handler that throws is reported, and the click goes on', async () => {
    const play = button();
    const heard = record(play.node, 'click');
    const fail = () => {
      throw new Error('no such level');
    };
    play.clickEvents.push(
      handler(fail),
      handler(() => heard.push('second')),
    );
    await expect(tap(400, 300)).rejects.toThrow('no such level');
    expect(heard).toEqual(['second', 'click']);
  });

  test('a copy zooms its own target', async () => {
    const original = box(null, 100, 50);
    add(original, Button, { transition: SCALE, zoomScale: 2, target: box(original, 10, 10) });
    const copy = instantiate(original);
    copy.parent = host.canvas;
    await touch('start', 400, 300);
    host.step(10);
    expect([copy, original].map((node) => node.children[0].scale.x)).toEqual([2, 1]);
  });
});

describe('Toggle', () => {
  function group(count) {
    const container = add(box(host.canvas, 300, 50), ToggleContainer);
    for (let i = 0; i < count; i++) add(box(container.node, 50, 50, 100 * i), Toggle);
    const checked = () => container.toggleItems.map((toggle) => toggle.isChecked);
    return { container, toggles: container.toggleItems, checked };
  }

  test('toggles that join a running container leave one checked', () => {
    expect(group(3).checked()).toEqual([true, false, false]);
  });

  test('when the checked toggle leaves, the first one is checked', () => {
    const { toggles, checked } = group(3);
    toggles[2].isChecked = true;
    toggles[2].node.destroy();
    host.step();
    expect(checked()).toEqual([true, false]);
  });

  test('emptying a group checks none of the toggles that are on their way out', () => {
    const { container, toggles } = group(2);
    const heard = record(toggles[1].node, 'toggle');
    container.node.destroyAllChildren();
    host.step();
    expect(heard).toEqual([]);
  });

  test('setIsCheckedWithoutNotify silences the whole group', () => {
    const { container, toggles, checked } = group(2);
    const heard = record(toggles[0].node, 'toggle');
    container.checkEvents.push(handler(() => heard.push('container')));
    toggles[1].setIsCheckedWithoutNotify(true);
    expect([checked(), heard]).toEqual([[false, true], []]);
  });

  test('taking allowSwitchOff away checks a toggle', () => {
    const { container, toggles, checked } = group(2);
    container.allowSwitchOff = true;
    toggles[0].isChecked = false;
    expect(container.anyTogglesChecked()).toBe(false);
    container.allowSwitchOff = false;
    expect(checked()).toEqual([true, false]);
  });

  test('a copy of a group keeps its choice and has check marks of its own', async () => {
    const { container, toggles } = group(2);
    for (const toggle of toggles) toggle.checkMark = sprite(toggle.node, 10, 10);
    toggles[1].isChecked = true;
    const copy = instantiate(container.node);
    copy.parent = host.canvas;
    const marks = (node) => node.children.map((child) => child.children[0].active);
    expect(marks(copy)).toEqual([false, true]);
    await tap(400, 300);
    expect([marks(copy), marks(container.node)].flat()).toEqual([true, false, false, true]);
  });
});

describe('Slider', () => {
  function slider(properties = {}) {
    const node = box(host.canvas, 200, 20);
    return add(node, Slider, { handle: sprite(node, 40, 40), ...properties });
  }

  test.each([0, 0.5, 1])('a slider works with an anchor of %d', async (anchor) => {
    const volume = slider();
    volume.node.anchorX = anchor;
    const left = 400 - 200 * anchor;
    expect(volume.handle.node.worldPosition.x).toBeCloseTo(left + 20);
    await tap(left + 150, 300);
    expect(volume.progress).toBeCloseTo(0.75);
    expect(volume.handle.node.worldPosition.x).toBeCloseTo(left + 150);
  });

  test('a slider works after its handle was released elsewhere', async () => {
    const volume = slider({ progress: 0.5 });
    await drag([410, 300], [360, 500]);
    expect(volume.progress).toBeCloseTo(0.25);
    await tap(480, 300);
    expect(volume.progress).toBeCloseTo(0.9);
  });

  test('a vertical slider follows the finger when scaled and turned', async () => {
    const volume = slider({ direction: Slider.Direction.Vertical });
    volume.node.setContentSize(20, 100);
    volume.node.setScale(2, 2);
    volume.node.angle = 90;
    await tap(350, 300);
    expect(volume.progress).toBeCloseTo(0.75);
    expect(volume.handle.node.x).toBe(0);
  });

  test('a handle that is a Button still slides, and slideEvents hear it first', async () => {
    const volume = slider({ progress: 0.5 });
    volume.handle.addComponent(Button);
    const heard = record(volume.node, 'slide');
    volume.slideEvents.push(handler(({ progress }) => heard.push(progress)));
    await drag([400, 300], [450, 300]);
    expect(heard).toEqual([0.75, 'slide']);
  });
});

describe('ProgressBar', () => {
  const boundsOf = ({ barSprite }) => {
    const { xMin, xMax, yMin, yMax } = barSprite.getComponent(UITransform).getBoundingBox();
    return [xMin, xMax, yMin, yMax];
  };
  function bar(properties = {}) {
    const node = box(host.canvas, 200, 100);
    return add(node, ProgressBar, { barSprite: sprite(node, 180, 80), ...properties });
  }

  test('a centred bar grows from its own left edge', () => {
    expect(boundsOf(bar({ progress: 0.5 }))).toEqual([-90, 0, -40, 40]);
  });

  test('a mode that is assigned late gives the bar its full width back', () => {
    const health = bar({ progress: 0.25, mode: ProgressBar.Mode.VERTICAL });
    expect(boundsOf(health)).toEqual([-90, 90, -40, -20]);
    health.reverse = true;
    expect(boundsOf(health)).toEqual([-90, 90, 20, 40]);
  });

  test('in FILLED mode it sets the fill range', () => {
    const health = bar();
    health.barSprite.type = Sprite.Type.FILLED;
    Object.assign(health, { mode: ProgressBar.Mode.FILLED, totalLength: 0.5, progress: 0.5 });
    expect([health.barSprite.fillRange, health.barSprite.node.width]).toEqual([0.25, 180]);
  });

  test('a copy keeps the total length, and 0 / 0 is refused', () => {
    const copy = instantiate(bar().node).getComponent(ProgressBar);
    copy.node.parent = host.canvas;
    copy.progress = 1;
    expect(() => (copy.progress = 0 / 0)).toThrow('progress must be a finite number, but got NaN');
    expect(boundsOf(copy)).toEqual([-90, 90, -40, 40]);
  });
});

test('BlockInputEvents keeps the mouse from hovering over a button behind it', async () => {
  const heard = record(add(box(host.canvas, 100, 50), Button).node, Node.EventType.MOUSE_ENTER);
  const blocker = add(box(host.canvas, 300, 200), BlockInputEvents);
  await host.mouse('move', 400, 300);
  expect(heard).toEqual([]);
  blocker.destroy();
  await host.mouse('move', 401, 300);
  expect(heard).toEqual(['mouseenter']);
});
