import * as cc from '@copra/cc';
import { LOG_LENGTH } from '../messages';
import type { InspectorReport, LogRow } from '../messages';
import { describeArgument } from './event-details';
import type { Details } from './event-details';
import { idOf, nameOf } from './node-ids';

type Stop = LogRow['stops'][number];

/** One event on its way. It becomes a row when the next one starts. */
interface Journey extends Details {
  readonly type: string;
  readonly kind: LogRow['kind'];
  readonly argument: unknown;
  readonly target: cc.Node | null;
  /** Read when the event starts, because a listener may remove the target. */
  readonly path: LogRow['path'];
  readonly frame: number;
  readonly stops: Stop[];
}

const PHASES: Record<number, Stop['phase']> = {
  [cc.Event.CAPTURING_PHASE]: 'capture',
  [cc.Event.AT_TARGET]: 'target',
  [cc.Event.BUBBLING_PHASE]: 'bubble',
};
/** A stream that has been quiet for this many frames starts a new row. */
const FOLD_GAP = 60;
const MAX_STEPS = 64;

const STREAMS =
  /(move|motion|stay|wheel|gamepad-input|pressing|changed|resize|scrolling|slide|-pan|-pinch|-rotate|-solve|^mouse|^touch|-axes)$/i;
const POINTER_EVENTS = /^(touch|mouse|gesture-)/;
const NODE_CHANGES = new Set<string>(
  Object.values(cc.NodeEventType).filter((type) => !POINTER_EVENTS.test(type)),
);

const nodeOf = (source: unknown): cc.Node | null =>
  source instanceof cc.Node ? source : source instanceof cc.Component ? source.node : null;

/** The server's events that the engine listens to, and dispatches in another form. */
const DISPATCHED = /^(key(down|up)|mouse|wheel|touch|motion(-.+)?|gamepad-.+)$/;
const SERVER: Stop = { id: 0, name: 'server', phase: 'global' };

const hasServerListener = (type: string): boolean =>
  cc.input.server.listenerCount(type) > (DISPATCHED.test(type) ? 1 : 0);

/** Labels, widgets and layouts listen to node changes too, and would drown the script's events. */
function changesNotNamedIn(code: string): Set<string> {
  const types = new Set(NODE_CHANGES);
  for (const [name, type] of Object.entries(cc.NodeEventType)) {
    if (code.includes(name) || code.includes(type)) types.delete(type);
  }
  return types;
}

function kindOf(type: string, source: unknown, argument: unknown): LogRow['kind'] {
  if (POINTER_EVENTS.test(type)) return 'pointer';
  if (/^on(Trigger|Collision|Controller)|^(begin|end)-contact$|^(pre|post)-solve$/.test(type))
    return 'physics';
  if (source instanceof cc.Node) return NODE_CHANGES.has(type) ? 'node' : 'other';
  return argument instanceof cc.Event ? 'device' : 'other';
}

function stopAt(source: unknown, argument: unknown): Stop {
  if (source instanceof cc.Node) {
    const dispatched = argument instanceof cc.Event && argument.currentTarget === source;
    return { ...nameOf(source), phase: (dispatched && PHASES[argument.eventPhase]) || 'other' };
  }
  const node = nodeOf(source);
  if (!node && argument instanceof cc.Event) {
    return { id: 0, name: source === cc.systemEvent ? 'systemEvent' : 'input', phase: 'global' };
  }
  return { id: node ? idOf(node) : 0, name: Object(source).constructor.name, phase: 'other' };
}

function pathTo(target: cc.Node | null): LogRow['path'] {
  const path = [];
  for (let node = target; node && path.length < MAX_STEPS; node = node.parent) {
    path.unshift(nameOf(node));
  }
  return path;
}

/** Turns the events that listeners receive into rows, one for each event, and folds streams of like events. */
export class EventLog {
  private journey: Journey | null = null;
  private lastId = 0;
  private readonly unsent = new Map<number, LogRow>();
  /** The rows that can still take more events, by target, then by stream. */
  private readonly streams = new Map<cc.Node | null, Map<string, LogRow>>();
  private readonly delivered = new WeakSet<cc.Event>();

  private readonly hidden: Set<string>;

  constructor(
    code: string,
    private readonly currentFrame: () => number,
    private readonly report: (report: InspectorReport) => void,
  ) {
    this.hidden = changesNotNamedIn(code);
    cc.observeEvents(this.noteDelivery);
    cc.input.observe((event) => this.noteIfMissed(event));
    cc.input.server.addListener('*', (event) => this.noteServerEvent(event));
  }

  private readonly noteDelivery: cc.EventObserver = (source, key, argument, second) => {
    const type = String(key);
    // The director's events are the phases of every frame.
    if (this.hidden.has(type) || source === cc.director) return;
    if (argument instanceof cc.Event) this.delivered.add(argument);
    const stop = stopAt(source, argument);
    const travels = stop.phase !== 'other' && stop.phase !== 'global';
    const kind = kindOf(type, source, argument);
    // A listener on the whole 2D physics system receives the contacts of every collider.
    const owner = nodeOf(source) ?? (kind === 'physics' ? nodeOf(argument) : null);
    const target = travels ? (argument as cc.Event).target : owner;
    const { journey } = this;
    const continues = journey?.argument === argument && journey?.type === type;
    if (travels && continues && journey.target === target) {
      if (journey.stops.length < MAX_STEPS) journey.stops.push(stop);
    } else {
      this.begin(type, kind, argument, target, [stop], second);
    }
  };

  /** @returns Whether there was anything new. */
  flush(): boolean {
    this.end();
    const any = this.unsent.size > 0;
    if (any)
      this.report({ type: 'log', rows: [...this.unsent.values()].map((row) => ({ ...row })) });
    this.unsent.clear();
    for (const [target, rows] of this.streams) {
      for (const [key, row] of rows) if (!this.isOpen(row)) rows.delete(key);
      if (rows.size === 0) this.streams.delete(target);
    }
    return any;
  }

  private noteServerEvent(event: cc.ServerEvent): void {
    const { type } = event;
    // A key has a row already, to which `end` adds the server. A text field may hold a password.
    if (/^(key(down|up)|focus|text-field)$/.test(type)) return;
    if (hasServerListener(type)) this.begin(type, 'device', event, null, [SERVER]);
    else if (type !== 'char' && !DISPATCHED.test(type)) this.begin(type, 'device', event, null, []);
  }

  /** A missed press or an ignored key explains something. Every missed move would only be noise. */
  private noteIfMissed(event: cc.Event): void {
    const { type } = event;
    if (this.delivered.has(event) || type === cc.Input.EventType.DEVICEMOTION_PERMISSION) return;
    if (type !== cc.Node.EventType.TOUCH_START && POINTER_EVENTS.test(type)) return;
    this.begin(type, kindOf(type, null, event), event, event.target, []);
  }

  private begin(
    type: string,
    kind: LogRow['kind'],
    argument: unknown,
    target: cc.Node | null,
    stops: Stop[],
    second?: unknown,
  ): void {
    this.end();
    const { detail, stream } = describeArgument(argument, second, kind);
    this.journey = {
      type,
      kind,
      argument,
      target,
      path: pathTo(target),
      stops,
      detail,
      stream,
      frame: this.currentFrame(),
    };
  }

  private isOpen(row: LogRow): boolean {
    return this.currentFrame() - row.frame <= FOLD_GAP;
  }

  private end(): void {
    if (!this.journey) return;
    const { type, kind, argument, target, path, frame, detail, stream, stops } = this.journey;
    this.journey = null;
    if (argument instanceof cc.EventKeyboard) {
      if (hasServerListener(type === cc.Input.EventType.KEY_UP ? 'keyup' : 'keydown'))
        stops.push(SERVER);
    }
    const stopped = argument instanceof cc.Event && argument.isStopped();
    const folds = kind === 'node' || STREAMS.test(type);
    const key = folds ? `${type} ${stream} ${stopped} ${stops.map(({ id }) => id)}` : '';

    let row = this.streams.get(target)?.get(key);
    if (row && this.isOpen(row)) {
      Object.assign(row, { frame, detail, count: this.unsent.delete(row.id) ? row.count + 1 : 1 });
    } else {
      row = { id: ++this.lastId, frame, kind, type, path, stops, stopped, detail, count: 1 };
      // What follows a single event gets rows of its own, so that the order can be read.
      if (!folds) this.streams.delete(target);
      else this.streams.set(target, (this.streams.get(target) ?? new Map()).set(key, row));
    }
    this.unsent.set(row.id, row);
    if (this.unsent.size > LOG_LENGTH) this.unsent.delete(this.unsent.keys().next().value!);
  }
}
