// Completion, docs and type errors. TypeScript and the types load when the editor is first used.
import { autocompletion, insertCompletionText } from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { EditorView, hoverTooltip } from '@codemirror/view';
import type { Docs, Place, Suggestion } from '../compiler/language';
import type { Tasks } from '../compiler/worker';
import { addImport } from './add-import';
import { Compiler } from './compiler';
import { fetchText, urlOf } from './site';
import { source, typeProblems } from './state';

/** How long the typing has to rest before the types are checked, in milliseconds. */
const CHECK_DELAY = 600;

/** A worker of its own, so that a run never waits for a check. */
const checker = new Compiler();
let learning: Promise<void> | undefined;
let checkTimer: ReturnType<typeof setTimeout> | undefined;

/** @returns Null if the types cannot be loaded. The editor works without them, and tries again. */
async function ask<K extends keyof Tasks>(task: K, input: Parameters<Tasks[K]>[0]) {
  learning ??= fetchText(urlOf('types')).then((json) => checker.ask('learnTypes', json));
  try {
    await learning;
  } catch {
    learning = undefined;
    return null;
  }
  return checker.ask(task, input);
}

function checkSoon(): void {
  clearTimeout(checkTimer);
  checkTimer = setTimeout(async () => {
    const checked = source.value;
    const found = await ask('check', checked);
    if (found && checked === source.value) typeProblems.value = found;
  }, CHECK_DELAY);
}

function render({ signature, text }: Docs): HTMLElement {
  const create = (tag: string, textContent: string) =>
    Object.assign(document.createElement(tag), { textContent });
  const paragraphs = text.split(/\n(?=[\n@])/).map((paragraph) => {
    const element = create('p', '');
    element.append(
      ...paragraph.split(/`+/).map((part, i) => (i % 2 ? create('code', part) : part)),
    );
    return element;
  });
  const dom = Object.assign(create('div', ''), { className: 'docs' });
  dom.append(create('pre', signature), ...(text ? paragraphs : []));
  return dom;
}

function toCompletion(suggestion: Suggestion, place: Place): Completion {
  const { label, needsImport, rank } = suggestion;
  const info = async () => {
    const docs = await ask('explain', { ...place, ...suggestion });
    return docs && render(docs);
  };
  const apply: Completion['apply'] = (view, _, from, to) =>
    view.dispatch(insertCompletionText(view.state, label, from, to), {
      changes: addImport(view.state.doc.toString(), label),
    });
  return { label, info, boost: -rank, ...(needsImport && { detail: 'import from cc', apply }) };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[A-Za-z_$][\w$]*$|(?<!\b\d+)\.$/)) return null;
  const place = { source: context.state.doc.toString(), position: context.pos };
  const suggestions = await ask('complete', place);
  return (
    suggestions && {
      from: context.matchBefore(/[\w$]*/)!.from,
      options: suggestions.map((suggestion) => toCompletion(suggestion, place)),
      validFor: /^[\w$]*$/,
    }
  );
}

export const typeExtensions = [
  autocompletion({ icons: false, override: [complete] }),
  hoverTooltip(async ({ state }, position) => {
    const word = state.wordAt(position);
    const docs =
      word && (await ask('hover', { source: state.doc.toString(), position: word.from }));
    return (
      docs && { pos: word.from, end: word.to, above: true, create: () => ({ dom: render(docs) }) }
    );
  }),
  EditorView.updateListener.of(({ docChanged, focusChanged, view }) => {
    if ((docChanged && learning) || ((docChanged || focusChanged) && view.hasFocus)) checkSoon();
  }),
];
