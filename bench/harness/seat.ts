// The part of the harness that is bundled with a suite and runs beside its contender.
import type { Case, Contender, Seat } from './types';

const PER_MILLISECOND: Record<string, number> = { ms: 1, µs: 1e3, ns: 1e6 };

export function takeSeat(cases: Case[]): void {
  let current: Case;
  let contender: Contender;

  const seat: Seat = {
    outline: async () =>
      cases.map((each) => ({ ...each, contenders: Object.keys(each.contenders) })),
    async start(caseIndex, name) {
      current = cases[caseIndex];
      contender = await current.contenders[name]();
    },
    async sample() {
      await contender.prepare?.();
      if (contender.measure) return contender.measure();
      const start = performance.now();
      contender.run!();
      const elapsed = performance.now() - start;
      return (elapsed * PER_MILLISECOND[current.unit ?? 'ms']) / (current.per ?? 1);
    },
    result: async () => contender.result?.(),
  };

  const ask = (method: keyof Seat, args: unknown[]): unknown =>
    Reflect.apply(seat[method], seat, args);
  Object.assign(globalThis, { ask });
  globalThis.process?.on('message', async ([method, args]: Parameters<typeof ask>) => {
    process.send!([await ask(method, args)]);
  });
}
