// What a run in the playground and its downloaded test must do in just the same way. All below the
// import is copied into that test, so it may use nothing but `cc`.
import * as cc from 'cc';

const MAX_LINES = 2000;
const MAX_NODES = 1000;

/** Seeds `random` and its kin, and returns a `Math` for the script that draws the same numbers. */
export function seedRandom(seed: number): Math {
  const { Math } = globalThis;
  const random = (): number => {
    seed = (seed + 0x9e3779b9) | 0;
    let bits = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  cc.math.setRandGenerator(random);
  // The real `Math.random` is left alone, since three.js draws from it only in a browser.
  return Object.assign(Object.create(null, Object.getOwnPropertyDescriptors(Math)), { random });
}

export async function launch(build: cc.SceneBuilder): Promise<void> {
  const scene = new cc.Scene('main');
  await build(scene);
  cc.director.runSceneImmediate(scene);
}

/** Events that come in streams, and are counted rather than listed. */
const isRecurring = (type: string): boolean =>
  /(move|motion|stay|wheel|gamepad-input|pressing|changed|resize|scrolling|slide|-pan|-pinch|-rotate)$/i.test(
    type,
  );

const isPointerEvent = (type: string): boolean => /^(touch|mouse|gesture-)/.test(type);

/** The events by which a node tells of its own changes. */
const NODE_CHANGES = new Set<string>(
  Object.values(cc.NodeEventType).filter((type) => !isPointerEvent(type)),
);

function nodeOf(source: unknown): cc.Node | null {
  if (source instanceof cc.Node) return source;
  return source instanceof cc.Component ? source.node : null;
}

/**
 * Notes the events that the script hears: input, physics and its own. Node changes are left out,
 * as some follow the size of text, which differs from one machine to the next.
 */
export function traceEvents(): { lines(): string[]; stop(): void } {
  const start = cc.director.getTotalFrames();
  const listed: string[] = [];
  const counted = new Map<string, number>();
  const stop = cc.observeEvents((source, key, event) => {
    const type = String(key);
    const node = nodeOf(source);
    if (NODE_CHANGES.has(type) || !(node || event instanceof cc.Event)) return;
    const { target, otherCollider, keyCode } = Object(event);
    let line = `${type} at ${node ? node.getPathInHierarchy() : 'input'}`;
    if (target instanceof cc.Node && target !== node) line += ` for ${target.name}`;
    if (otherCollider) line += ` with ${otherCollider.node?.name}`;
    if (keyCode !== undefined) line += ` key ${keyCode}`;

    if (listed.length < MAX_LINES && !isRecurring(type)) {
      listed.push(`frame ${cc.director.getTotalFrames() - start}: ${line}`);
    } else {
      if (counted.size >= MAX_LINES && !counted.has(line)) line = 'other events';
      counted.set(line, (counted.get(line) ?? 0) + 1);
    }
  });
  return { stop, lines: () => [...listed, ...[...counted].map(([line, n]) => `${n} × ${line}`)] };
}

/** Each node's local position, rotation and scale. Of a large scene, an even sample. */
export function describeNodes(): { path: string; active: boolean; transform: number[] }[] {
  const nodes: cc.Node[] = [];
  for (const root of cc.director.getScene()?.children ?? []) root.walk((node) => nodes.push(node));
  const stride = globalThis.Math.ceil(nodes.length / MAX_NODES);
  return nodes
    .filter((_, index) => index % stride === 0)
    .map((node) => {
      const { position: p, rotation: r, scale: s } = node;
      const numbers = [p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z];
      const transform = numbers.map((value) => Number(value.toFixed(4)) + 0);
      return { path: node.getPathInHierarchy(), active: node.active, transform };
    });
}
