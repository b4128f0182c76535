// The one CodeMirror view, kept in step with the state.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput } from '@codemirror/language';
import { syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import type { Diagnostic } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
} from '@codemirror/view';
import { highlightActiveLineGutter, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { effect } from '@preact/signals';
import type { Problem } from '../compiler/compile';
import { typeExtensions } from './editor-types';
import { openings, problems, source, typeProblems } from './state';
import { edit, run } from './workspace';

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.self], color: 'var(--code-keyword)' },
  { tag: [tags.string, tags.regexp], color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-number)' },
  { tag: [tags.typeName, tags.className, tags.meta], color: 'var(--code-type)' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
    color: 'var(--code-function)',
  },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
  { tag: [tags.punctuation, tags.operator], color: 'var(--muted)' },
]);

/** Starts the rest of a wrapped line to the right of its own indentation. */
const hangingIndent = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const lines = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const indent = Math.min(text.search(/[^ ]|$/), 20) + 3;
    const style = `padding-left: calc(${indent}ch + 6px); text-indent: -${indent}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(lines);
});

function runNow(): boolean {
  void run();
  return true;
}

const extensions = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSelectionMatches(),
  drawSelection(),
  EditorView.lineWrapping,
  hangingIndent,
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  javascript({ typescript: true }),
  typeExtensions,
  syntaxHighlighting(colours),
  keymap.of([
    { key: 'Mod-Enter', run: runNow },
    { key: 'Mod-s', run: runNow },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
  EditorView.contentAttributes.of({ 'aria-label': 'The script' }),
  EditorView.updateListener.of(({ docChanged, state }) => docChanged && edit(state.doc.toString())),
];

export const view = new EditorView();

function toDiagnostic({ message, line = 1, column = 0 }: Problem): Diagnostic {
  const { doc } = view.state;
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return { severity: 'error', message, from: Math.max(from, Math.min(from + column, to - 1)), to };
}

/** Puts the cursor at a problem. */
export function reveal(problem: Problem): void {
  view.dispatch({ selection: { anchor: toDiagnostic(problem).from }, scrollIntoView: true });
  view.focus();
}

let shownOpening: number | undefined;

effect(() => {
  const doc = source.value;
  typeProblems.value = [];
  // Another script starts with its own history. Any other change can be undone.
  if (openings.value !== shownOpening) {
    shownOpening = openings.value;
    view.setState(EditorState.create({ doc, extensions }));
    view.scrollDOM.scrollTo(0, 0);
  } else if (doc !== view.state.doc.toString()) {
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: doc } });
  }
});

effect(() => {
  const placed = problems.value.filter(({ line }) => line !== undefined);
  const warnings = typeProblems.value.map((problem): Diagnostic => ({
    ...problem,
    severity: 'warning',
  }));
  view.dispatch(setDiagnostics(view.state, [...placed.map(toDiagnostic), ...warnings]));
});
