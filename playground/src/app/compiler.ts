import type { Tasks } from '../compiler/worker';
import { urlOf } from './site';

/** TypeScript in a worker, which starts with its first task. */
export class Compiler {
  private started?: { worker: Worker; failure: Promise<never> };

  ask<K extends keyof Tasks>(
    task: K,
    input: Parameters<Tasks[K]>[0],
  ): Promise<ReturnType<Tasks[K]>> {
    const { worker, failure } = (this.started ??= this.start());
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ task, input }, [port2]);
    return new Promise((resolve, reject) => {
      failure.catch(reject);
      port1.onmessage = ({ data }) => {
        port1.close();
        if (data.error) reject(new Error(data.error));
        else resolve(data.result);
      };
    });
  }

  private start() {
    const worker = new Worker(urlOf('compiler'));
    const failure = new Promise<never>((_, reject) => {
      worker.onerror = () => {
        this.started = undefined;
        reject(new Error('Could not load the compiler. Check the connection, then run again.'));
      };
    });
    // Nobody may be waiting for it yet. The next task tries again.
    failure.catch(() => {});
    return { worker, failure };
  }
}

export const compiler = new Compiler();
