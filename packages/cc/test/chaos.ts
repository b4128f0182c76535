import {
  BoxCollider,
  Button,
  Camera,
  Component,
  Label,
  MeshRenderer,
  Node,
  primitives,
  RigidBody,
  SphereCollider,
  Sprite,
  tween,
  utils,
  v3,
} from 'cc';
import { createTestGame } from 'cc/testing';
import { chaos2D } from './chaos-2d';

const POPULATION = 24;
const PLANTED = new Error('thrown on purpose');

/** A seeded generator (mulberry32) of whole numbers below `limit`. */
function dice(seed) {
  return (limit) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) % limit;
  };
}

/** Things that have begun and not ended: touches on a node, hovers, or a collider's pairs. */
class Ledger {
  open = new Set();
  constructor(
    public faults,
    public counts,
  ) {}

  note(step: 'begin' | 'go on' | 'end', key, what) {
    if (this.open.has(key) === (step === 'begin'))
      this.faults.push(`${what}: unexpected "${step}"`);
    if (step === 'begin') this.open.add(key);
    if (step === 'end') this.open.delete(key);
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }
}

/**
 * A game under random input, tree edits and physics changes, also from listeners, some of which
 * throw. `faults` lists every broken invariant, and `counts` how much was exercised.
 */
export async function startChaos(seed, physics = 'rapier', physics2d = 'box2d') {
  const roll = dice(seed);
  const faults = [];
  const counts = {};
  const host = await createTestGame({
    physics,
    physics2d,
    onError: (error, context) => error === PLANTED || faults.push(`${context}: ${error.stack}`),
  });
  const mesh = utils.MeshUtils.createMesh(primitives.box());
  const nodes = [];
  // The ledgers that must be empty at the end, by the node that they belong to.
  const ledgers = new Map();
  const fingers = new Set();
  let calm = false;

  const add = (parent, name) => Object.assign(new Node(name), { parent });
  add(host.scene, 'eye').addComponent(Camera).node.setPosition(0, 0, 8);
  const floor = add(host.scene, 'floor');
  floor.setPosition(0, -3, 0);
  floor.addComponent(BoxCollider).size = v3(40, 1, 40);

  const isFlat = (node) => node.name === 'flat';
  const place = (node) => {
    if (isFlat(node)) node.setWorldPosition(roll(800), roll(600), 0);
    else node.setWorldPosition(roll(60) / 10 - 3, roll(50) / 10 - 2, roll(10) / 10);
  };

  function misbehave() {
    if (calm) return;
    if (roll(40) === 0) edit();
    if (roll(30) === 0) throw PLANTED;
  }

  const flatPhysics = chaos2D(roll, misbehave, physics2d === 'box2d');

  class Restless extends Component {
    onEnable() {
      this.scheduleOnce(misbehave, 0.1);
    }
    update = misbehave;
  }

  function listenToPointers(node, { touches, hover }) {
    const steps = {
      touchstart: 'begin',
      touchmove: 'go on',
      touchend: 'end',
      touchcancel: 'end',
      mouseenter: 'begin',
      mouseleave: 'end',
    };
    for (const [type, step] of Object.entries(steps)) {
      node.on(type, (event) => {
        if (event.target !== node) return;
        if (type.startsWith('touch')) touches.note(step, event.getID(), 'touch');
        else hover.note(step, 'mouse', 'hover');
      });
      node.on(type, misbehave);
    }
    node.on(Node.EventType.TAP, misbehave);
  }

  function addCollider(node, pairs) {
    if (roll(4) > 0) node.addComponent(RigidBody);
    const collider = node.addComponent(roll(2) ? BoxCollider : SphereCollider);
    collider.isTrigger = roll(3) === 0;
    for (const kind of ['Trigger', 'Collision']) {
      for (const [phase, step] of [
        ['Enter', 'begin'],
        ['Stay', 'go on'],
        ['Exit', 'end'],
      ]) {
        collider.on(`on${kind}${phase}`, (event) => {
          if (event.selfCollider === collider) pairs.note(step, event.otherCollider, kind);
        });
        collider.on(`on${kind}${phase}`, misbehave);
      }
    }
  }

  function spawn() {
    const flat = roll(2) === 0;
    const node = new Node(flat ? 'flat' : 'solid');
    const [touches, hover, pairs] = [0, 1, 2].map(() => new Ledger(faults, counts));
    ledgers.set(node, { touches, hover, pairs });
    listenToPointers(node, { touches, hover });
    node.addComponent(Restless);
    if (flat) {
      node.addComponent([Sprite, Label, Button][roll(3)]);
      node.setContentSize(50 + roll(200), 50 + roll(200));
      flatPhysics.addCollider(node, pairs);
    } else {
      node.addComponent(MeshRenderer).mesh = mesh;
      addCollider(node, pairs);
    }
    node.parent = flat ? host.canvas : host.scene;
    place(node);
    nodes.push(node);
  }

  const colliderOf = (node) => node.getComponent(isFlat(node) ? 'cc.Collider2D' : 'cc.Collider');
  const edits = [
    place,
    place,
    (node) => (node.active = roll(3) > 0),
    (node) => (node.visible = roll(4) > 0),
    (node) => (node.touchEnabled = roll(4) > 0),
    (node) => (roll(4) ? node.resumeSystemEvents(true) : node.pauseSystemEvents(true)),
    (node) => node.setSiblingIndex(roll(5)),
    (node) => node.setWorldScale(0.5 + roll(3) / 2, 1, 1),
    (node) => node.setParent(isFlat(node) ? host.canvas : host.scene, true),
    (node, other) =>
      isFlat(node) && isFlat(other) && !other.isChildOf(node) && node.setParent(other, true),
    (node) => roll(3) === 0 && node.removeFromParent(),
    (node) => node.destroy(),
    (node) => tween(node).by(0.2, { angle: 30 }).call(misbehave).start(),
    (node) => isFlat(node) || (colliderOf(node).isTrigger = roll(3) === 0),
    (node) => isFlat(node) || (colliderOf(node).enabled = roll(4) > 0),
    (node) => isFlat(node) || colliderOf(node).setMask(roll(4) ? -1 : 0),
    (node) => isFlat(node) || (colliderOf(node).center = v3(roll(2) / 2, 0, 0)),
    (node) =>
      node.getComponent(RigidBody) && (node.getComponent(RigidBody).type = [1, 1, 2, 4][roll(4)]),
    (node) =>
      node.activeInHierarchy && node.getComponent(RigidBody)?.applyImpulse(v3(roll(5) - 2, 3, 0)),
    ...flatPhysics.edits,
  ];

  function edit() {
    const [node, other] = [nodes[roll(nodes.length)], nodes[roll(nodes.length)]];
    if (node?.isValid && other.isValid) edits[roll(edits.length)](node, other);
  }

  function sendInput() {
    const [x, y, id] = [roll(800), roll(600), 1 + roll(3)];
    const choice = roll(10);
    if (choice < 3) return host.mouse(['move', 'move', 'down', 'up', 'leave'][roll(5)], x, y);
    if (choice === 3) return host.key(roll(2) ? 'down' : 'up', 'KeyW');
    const action = fingers.has(id) ? ['move', 'move', 'end', 'cancel'][roll(4)] : 'start';
    if (action === 'start') fingers.add(id);
    else if (action !== 'move') fingers.delete(id);
    return host.touch(action, { id, x, y });
  }

  function expectClosed(node, ...names) {
    for (const name of names) {
      if (ledgers.get(node)[name].open.size > 0)
        faults.push(`${node.name}: its ${name} never ended`);
    }
  }

  function checkTree(node) {
    node.children.forEach((child, index) => {
      const { x, y, z } = child.worldPosition;
      const active = node.activeInHierarchy && child.active;
      const linked = child.parent === node && child.getSiblingIndex() === index && child.isValid;
      if (!linked || child.activeInHierarchy !== active || !Number.isFinite(x + y + z)) {
        faults.push(`${child.getPathInHierarchy()}: the tree is broken`);
      }
      checkTree(child);
    });
  }

  function replaceTheDead() {
    for (const node of nodes.splice(0)) {
      if (node.isValid) nodes.push(node);
      else {
        expectClosed(node, 'touches', 'hover', ...(isFlat(node) ? ['pairs'] : []));
        ledgers.delete(node);
      }
    }
    while (nodes.length < POPULATION) spawn();
  }

  return {
    faults,
    counts,

    async run(frames) {
      for (let frame = 0; frame < frames; frame++) {
        replaceTheDead();
        edit();
        await sendInput();
        if (frame % 50 === 0) checkTree(host.scene);
      }
    },

    /** Lets go of everything, checks that all that began has ended, and ends the game. */
    async finish() {
      calm = true;
      await host.blur();
      replaceTheDead();
      for (const node of nodes) colliderOf(node).enabled = false;
      host.step(2);
      for (const node of nodes) if (node.isValid) expectClosed(node, 'touches', 'hover', 'pairs');
      host.end();
    },
  };
}
