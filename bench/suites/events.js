const EMITS = 500_000;
const DISPATCHES = 50_000;

const emitters = {
  Copra: async () => new (await import('@copra/core')).EventTarget(),
  'Copra, on a Node': async () => new (await import('@copra/core')).Node(),
  eventemitter3: async () => new (await import('eventemitter3')).EventEmitter(),
};

function emitting(listeners) {
  const contender = (create) => async () => {
    const emitter = await create();
    const tally = { sum: 0 };
    for (let i = 0; i < listeners; i++)
      emitter.on('hit', (damage) => (tally.sum = (tally.sum + damage) & 0xffff));
    return {
      run() {
        for (let i = 0; i < EMITS; i++) emitter.emit('hit', i & 7);
      },
      result: () => tally.sum,
    };
  };
  return {
    name: `emit to ${listeners} listener${listeners > 1 ? 's' : ''}`,
    unit: 'ns',
    per: EMITS,
    contenders: Object.fromEntries(
      Object.entries(emitters).map(([name, create]) => [name, contender(create)]),
    ),
    targets: ['Copra', 'Copra, on a Node'].map((of) => ({
      of,
      against: ['eventemitter3'],
      atMost: 1.2,
    })),
  };
}

/** Builds a chain of ten nodes that all listen, and times `dispatch` on the deepest. */
function bubbling(create, type, dispatch) {
  // As in a script, the listener is a method, and its object is passed as the target.
  const script = {
    received: 0,
    onEvent() {
      this.received++;
    },
  };
  let leaf = null;
  for (let i = 0; i < 10; i++) {
    const node = create();
    node.on(type, script.onEvent, script);
    leaf?.addChild(node);
    leaf = node;
  }
  return {
    run() {
      for (let i = 0; i < DISPATCHES; i++) dispatch(leaf);
    },
    result: () => script.received,
  };
}

export default [
  emitting(1),
  emitting(10),
  {
    name: 'An event bubbling through 10 nodes',
    unit: 'ns',
    per: DISPATCHES,
    contenders: {
      async Copra() {
        const { Event, Node } = await import('@copra/core');
        const event = new Event('mousedown', true);
        return bubbling(
          () => new Node(),
          'mousedown',
          (leaf) => leaf.dispatchEvent(event),
        );
      },
      async Pixi() {
        globalThis.navigator ??= { userAgent: '' };
        const { Container, EventBoundary, FederatedEvent } = await import('pixi.js');
        await import('pixi.js/events');
        const boundary = new EventBoundary();
        const event = new FederatedEvent(boundary);
        event.type = 'mousedown';
        const create = () => {
          const container = new Container({ eventMode: 'static' });
          boundary.rootTarget ??= container;
          return container;
        };
        return bubbling(create, 'mousedown', (leaf) => {
          event.target = leaf;
          boundary.dispatchEvent(event);
        });
      },
    },
    targets: [{ against: ['Pixi'], atLeast: 3 }],
  },
];
