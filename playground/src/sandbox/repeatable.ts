// What a run in the playground and its downloaded test must do in just the same way. All below the
// import is copied into that test, so it may use nothing but `cc`.
import * as cc from 'cc';

const MAX_LINES = 2000;
const MAX_NODES = 1000;

/** Seeds the `random` functions of `cc`, and returns a `Math` for the script that draws the same numbers. */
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

/** Waits until the promise callbacks that are due have run. */
export function settlePromises(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** `setTimeout` and `setInterval` on the game's time, so that they fire in the same frame again. */
export class GameTimers {
  private now = 0;
  private lastId = 0;
  private readonly pending = new Map<number, { due: number; period?: number; call(): void }>();

  readonly functions = {
    setTimeout: this.starter(false),
    setInterval: this.starter(true),
    clearTimeout: (id?: unknown): void => void this.pending.delete(id as number),
    clearInterval: (id?: unknown): void => void this.pending.delete(id as number),
  };

  /** No frame runs while a scene is built, so the real clock moves the timers until then. */
  async runDuring(building: unknown): Promise<void> {
    const built = Promise.resolve(building).then(() => true);
    const wait = (ms: number) => new Promise<void>((resolve) => globalThis.setTimeout(resolve, ms));
    while (!(await Promise.race([built, settlePromises().then(() => wait(10))]))) this.advance(10);
    cc.director.on(cc.Director.EVENT_BEFORE_UPDATE, () =>
      this.advance(1000 * cc.director.getDeltaTime()),
    );
  }

  private starter(repeats: boolean) {
    return <A extends unknown[]>(callback: (...args: A) => void, delay = 0, ...args: A): number => {
      const wait = Number(delay) || 0;
      const period = repeats ? wait : undefined;
      this.pending.set(++this.lastId, {
        due: this.now + wait,
        period,
        call: () => callback(...args),
      });
      return this.lastId;
    };
  }

  private advance(milliseconds: number): void {
    this.now += milliseconds;
    if (this.pending.size === 0) return;
    for (const [id, timer] of [...this.pending].sort((a, b) => a[1].due - b[1].due)) {
      if (timer.due > this.now || !this.pending.has(id)) continue;
      if (timer.period === undefined) this.pending.delete(id);
      else timer.due += timer.period;
      timer.call();
    }
  }
}

export async function launch(build: cc.SceneBuilder, timers?: GameTimers): Promise<void> {
  const scene = new cc.Scene('main');
  const building = build(scene);
  await (timers ? timers.runDuring(building) : building);
  cc.director.runSceneImmediate(scene);
  await settlePromises();
}

/** Events that come in streams, and are counted rather than listed. */
const isRecurring = (type: string): boolean =>
  /(move|motion|stay|wheel|gamepad-input|pressing|changed|resize|scrolling|slide|-pan|-pinch|-rotate)$/i.test(
    type,
  );

const isPointerEvent = (type: string): boolean => /^(touch|mouse|gesture-)/.test(type);

/** The events that a node emits when it changes. */
const NODE_CHANGES = new Set<string>(
  Object.values(cc.NodeEventType).filter((type) => !isPointerEvent(type)),
);

function nodeOf(source: unknown): cc.Node | null {
  if (source instanceof cc.Node) return source;
  return source instanceof cc.Component ? source.node : null;
}

/**
 * Notes the events that the script receives: input, physics and its own. Node changes are left out,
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

export interface NodeState {
  path: string;
  active: boolean;
  /** The local position, rotation and scale. */
  transform: number[];
  /** What its components show, such as `text "5", color #ffffffff`. */
  shows: string;
}

function shownBy(component: cc.Component): string[] {
  const shown = [];
  if (component instanceof cc.Label || component instanceof cc.RichText) {
    shown.push(`text ${JSON.stringify(component.string)}`);
  }
  if (component instanceof cc.UIRenderer)
    shown.push(`color #${component.color.toHEX('#rrggbbaa')}`);
  if (component instanceof cc.Graphics)
    shown.push(`fill #${component.fillColor.toHEX('#rrggbbaa')}`);
  if (component instanceof cc.Sprite) shown.push(`frame "${component.spriteFrame?.name ?? ''}"`);
  if (component instanceof cc.Sprite && component.type === cc.Sprite.Type.FILLED)
    shown.push(`fill range ${component.fillRange.toFixed(2)}`);
  if (component instanceof cc.UIOpacity) shown.push(`opacity ${component.opacity.toFixed()}`);
  if (component instanceof cc.Toggle) shown.push(component.isChecked ? 'checked' : 'unchecked');
  if (component instanceof cc.ProgressBar || component instanceof cc.Slider) {
    shown.push(`progress ${component.progress.toFixed(2)}`);
  }
  if (component instanceof cc.MeshRenderer) {
    const color = component.getRenderMaterial(0)?.getProperty('mainColor');
    shown.push(color instanceof cc.Color ? `mesh #${color.toHEX('#rrggbbaa')}` : 'mesh');
  }
  return component.enabled ? shown : [];
}

/** The state of each node. Of a large scene, an even sample of its labels and of its other nodes. */
export function describeNodes(): NodeState[] {
  const nodes: cc.Node[] = [];
  for (const root of cc.director.getScene()?.children ?? []) root.walk((node) => nodes.push(node));
  const sample = (list: cc.Node[]) => {
    const stride = globalThis.Math.ceil(list.length / MAX_NODES);
    return list.filter((_, index) => index % stride === 0);
  };
  const labels = nodes.filter(
    (node) => node.getComponent(cc.Label) ?? node.getComponent(cc.RichText),
  );
  return [...new Set([...sample(nodes), ...sample(labels)])].map((node) => {
    const { position: p, rotation: r, scale: s } = node;
    const numbers = [p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z];
    return {
      path: node.getPathInHierarchy(),
      active: node.active,
      transform: numbers.map((value) => Number(value.toFixed(4)) + 0),
      shows: node.visible ? node.components.flatMap(shownBy).join(', ') : 'visible = false',
    };
  });
}
