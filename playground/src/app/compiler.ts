import type { Tasks } from '../compiler/worker';
import { urlOf } from './site';

let compiler: { worker: Worker; failure: Promise<never> } | undefined;

/** Starts loading the compiler, if that has not begun. */
function loadCompiler() {
  if (compiler) return compiler;
  const worker = new Worker(urlOf('compiler'));
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => {
      compiler = undefined;
      reject(new Error('Could not load the compiler. Check the connection, then run again.'));
    };
  });
  // Nobody may be waiting for it yet. The next task tries again.
  failure.catch(() => {});
  return (compiler = { worker, failure });
}

export function askCompiler<K extends keyof Tasks>(
  task: K,
  input: Parameters<Tasks[K]>[0],
): Promise<ReturnType<Tasks[K]>> {
  const { worker, failure } = loadCompiler();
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
