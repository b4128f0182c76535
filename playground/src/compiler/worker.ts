// Keeps TypeScript off the page's thread, and out of its first load.
import { compile } from './compile';
import { writeJestTest } from './jest-test';
import { Language } from './language';
import type { Place, Suggestion } from './language';

let language: Language;

const tasks = {
  compile,
  writeJestTest,
  /** The tasks below need this one first. */
  learnTypes: (json: string) => void (language = new Language(JSON.parse(json))),
  check: (source: string) => language.check(source),
  complete: (place: Place) => language.complete(place),
  explain: (place: Place & Suggestion) => language.explain(place),
  hover: (place: Place) => language.hover(place),
};
export type Tasks = typeof tasks;

onmessage = ({ data, ports: [reply] }: MessageEvent<{ task: keyof Tasks; input: never }>) => {
  try {
    reply.postMessage({ result: tasks[data.task](data.input) });
  } catch (error) {
    reply.postMessage({ error: String(error) });
  }
};
