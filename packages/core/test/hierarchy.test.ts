import fc from 'fast-check';
import { Component, Event, instantiate, Node, Scene } from '@copra/core';
import { useRunningScene } from './running-scene';

const world = useRunningScene();
const names = (nodes) => nodes.map((node) => node.name);

function chain(top, depth) {
  let leaf = top;
  for (let i = 0; i < depth; i++) (leaf = world.add('link', leaf)).x = 1;
  return leaf;
}

test('a cycle is refused, and the tree stays as it was', () => {
  const a = world.add('a');
  const b = world.add('b', a);
  expect(() => b.addChild(a)).toThrow(/main\/a: cannot be added to main\/a\/b: .*inside itself/);
  expect(() => a.addChild(a)).toThrow(/inside itself/);
  expect([a.parent, b.parent, a.children, b.children]).toEqual([world.scene, a, [b], []]);
});

test('nothing can be added to a destroyed node, nor a destroyed node to anything', () => {
  const [gone, other] = [world.add('gone'), world.add('other')];
  gone.destroy();
  world.step();
  expect(() => gone.addChild(other)).toThrow(/the parent is destroyed/);
  expect(() => other.addChild(gone)).toThrow(/it is destroyed/);
  expect(() => gone.addComponent(Component)).toThrow(/gone: cannot add a component to a destroyed/);
  expect(names(world.scene.children)).toEqual(['other']);
});

test('only nodes other than scenes can be children', () => {
  const node = world.add();
  expect(() => node.addChild({})).toThrow(/must be a Node, but got an instance of Object/);
  expect(() => node.addChild(undefined)).toThrow(/must be a Node, but got undefined/);
  expect(() => node.addChild(new Scene('other'))).toThrow(/a scene is always a root/);
  expect(() => node.insertChild(new Node(), NaN)).toThrow(/sibling index/);
  expect(node.children).toEqual([]);
});

test('cleaning up after a destroyed node never throws', () => {
  const node = world.add('gone');
  const script = node.addComponent(Component);
  const callback = () => {};
  script.schedule(callback);
  node.destroy();
  world.step();
  node.off('ping', callback);
  node.targetOff(script);
  node.removeFromParent();
  script.unschedule(callback);
  expect([node.destroy(), script.destroy(), node.name, node.isValid]).toEqual([
    false,
    false,
    'gone',
    false,
  ]);
});

test('a chain at the depth limit moves, bubbles, copies and is destroyed', () => {
  const top = world.add('top');
  const leaf = chain(top, 1198);
  top.x = 10;
  expect([leaf.worldPosition.x, leaf.worldScale.x, leaf.hasChangedFlags]).toEqual([1208, 1, 7]);
  leaf.setWorldPosition(1209, 0, 0);
  expect(leaf.x).toBe(2);
  let heard = 0;
  top.on('ping', () => heard++);
  leaf.dispatchEvent(new Event('ping', true));
  instantiate(top).walk(() => heard++);
  expect(heard).toBe(1 + 1199);
  top.destroy();
  world.step();
  expect(leaf.isValid).toBe(false);
});

test('a tree past the depth limit is refused, also when two halves are joined', () => {
  const leaf = chain(world.scene, 1100);
  const other = new Node('other');
  chain(other, 1000);
  expect(() => leaf.addChild(other)).toThrow(/would be 2102 deep, and the limit is 1200/);
  expect(other.parent).toBeNull();
});

test('a long list of children follows a plain array under any edits and reads', () => {
  const step = fc.tuple(
    fc.constantFrom(
      ...'remove first first add move move move read peek peek index destroy'.split(' '),
    ),
    fc.oneof(fc.nat(5), fc.nat(1099)),
    fc.oneof(fc.constantFrom(0, 2000), fc.nat(1099)),
  );
  const property = fc.property(fc.array(step, { maxLength: 150, size: 'max' }), (steps) => {
    const parent = world.add();
    const nodes = Array.from({ length: 1100 }, (_, i) => world.add(`${i}`, parent));
    let model = [...nodes];
    for (const [action, which, to] of steps) {
      const node = action === 'first' ? model[0] : nodes[which];
      const others = model.filter((each) => each !== node);
      const isChild = others.length < model.length;
      if (action === 'read') expect(names(parent.children).join()).toBe(names(model).join());
      else if (action === 'peek')
        expect([parent.children.length, parent.children[0].name]).toEqual([
          model.length,
          model[0].name,
        ]);
      else if (action === 'index')
        expect(node.getSiblingIndex()).toBe(Math.max(0, model.indexOf(node)));
      else if (!node.isValid || (action === 'add' && isChild)) continue;
      else if (action === 'add') parent.addChild((model[model.length] = node));
      else if (action === 'move') {
        parent.insertChild(node, to);
        model = others.toSpliced(to, 0, node);
      } else {
        if (action === 'destroy') node.destroy();
        else node.removeFromParent();
        if (action === 'destroy') world.step();
        model = others;
      }
    }
    expect(names(parent.children).join()).toBe(names(model).join());
    parent.destroy();
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test('emptying a long list through a kept children array ends', () => {
  const parent = world.add();
  for (let i = 0; i < 1100; i++) world.add('child', parent);
  const { children } = parent;
  let turns = 0;
  while (children.length > 0 && turns++ < 10000) children[0].removeFromParent();
  expect(children).toEqual([]);
});

test('a long list is emptied in order by taking its first child again and again', () => {
  const parent = world.add();
  const nodes = Array.from({ length: 1100 }, (_, i) => world.add(`${i}`, parent));
  const taken = [];
  while (parent.children.length > 0) {
    taken.push(parent.children[0]);
    parent.children[0].removeFromParent();
    if (taken.length === 50) expect(names(parent.children)).toEqual(names(nodes.slice(50)));
  }
  expect(names(taken)).toEqual(names(nodes));
});

describe('a script that edits the children array, as Cocos lets it', () => {
  const family = (letters) => {
    const parent = world.add();
    for (const name of letters) world.add(name, parent);
    return parent;
  };

  test('reorders the children by sorting or reversing it', () => {
    const parent = family('ceabd');
    const byName = (a, b) => a.name.localeCompare(b.name);
    let told = 0;
    parent.on('sibling-order-changed', () => told++);
    parent.children.sort(byName).forEach((child, i) => child.setSiblingIndex(i));
    parent.children.sort(byName);
    expect([names(parent.children).join(''), told]).toEqual(['abcde', 1]);
    parent.children.reverse();
    parent.getChildByName('b').removeFromParent();
    expect(names(parent.children).join('')).toBe('edca');
    expect(parent.children.map((child) => child.getSiblingIndex())).toEqual([0, 1, 2, 3]);
  });

  test('loses no other child by shuffling it or taking entries out', () => {
    const parent = family('abcdef');
    const { children } = parent;
    [children[2], children[4]] = [children[4], children[2]];
    children[1].removeFromParent();
    expect(names(children).join('')).toBe('aedcf');
    children.shift().removeFromParent();
    children.pop().destroy();
    world.step();
    expect(names(parent.children).join('')).toBe('edc');
  });
});

test('destroy switches a node off as assigning active does', () => {
  const node = world.add();
  const heard = [];
  node.on('active-changed', (_, active) => heard.push(active));
  node.destroy();
  expect(heard).toEqual([false]);
});

test('a listener that throws does not leave a move half made', () => {
  const node = new Node('node');
  node.on('parent-changed', () => {
    throw new Error('oops');
  });
  world.scene.addChild(node);
  expect(node.activeInHierarchy).toBe(true);
  expect(world.errors).toEqual([[new Error('oops'), "main/node: a listener of 'parent-changed'"]]);
});

test('a child can be rescued by a listener while its parent is destroyed', () => {
  const ship = world.add('ship');
  const [cargo, pilot] = [world.add('cargo', ship), world.add('pilot', ship)];
  cargo.on('node-destroyed', () => pilot.setParent(world.scene));
  ship.destroy();
  world.step();
  expect([pilot.isValid, pilot.activeInHierarchy, cargo.isValid]).toEqual([true, true, false]);
});

test('a destroyed node still tells where it was', () => {
  const node = world.add('node', world.add('parent'));
  node.parent.x = node.x = 5;
  node.parent.destroy();
  world.step();
  expect(node.worldPosition.x).toBe(10);
});
