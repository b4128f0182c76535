// Keeps TypeScript off the page's thread, and out of its first load.
import { compile } from './compile';
import { writeJestTest } from './jest-test';

const tasks = { compile, writeJestTest };
export type Tasks = typeof tasks;

onmessage = ({ data, ports: [reply] }: MessageEvent<{ task: keyof Tasks; input: never }>) => {
  try {
    reply.postMessage({ result: tasks[data.task](data.input) });
  } catch (error) {
    reply.postMessage({ error: String(error) });
  }
};
