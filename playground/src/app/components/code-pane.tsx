import { signal, useSignalEffect } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { savesData } from '../media';
import { notify, original, problems, source, status, workingSource } from '../state';
import { edit, prepareForEdits, run } from '../workspace';
import { Button, Mount } from './controls';
import { Icon } from '../../../../packages/cli/src/client/inspector/views/icon';

const STATUS_TEXT = {
  starting: 'Starting…',
  running: 'Running',
  failed: 'Not running',
  waiting: 'Not run yet',
};

/** How long a new scene has the machine to itself, in milliseconds. */
const PREPARE_DELAY = 200;

/** CodeMirror arrives after the first paint. Until then the code is shown as plain text. */
const editor = signal<typeof import('../editor') | null>(null);

function loadEditor(): void {
  import('../editor').then(
    (loaded) => (editor.value = loaded),
    () => notify('Could not load the editor. Check the connection, then reload the page.'),
  );
}

function Problems() {
  if (problems.value.length === 0) return null;
  return (
    <div class="problems" role="alert">
      <ul>
        {problems.value.map((problem) => (
          <li>
            <button type="button" onClick={() => editor.value?.reveal(problem)}>
              <Icon name="alert" />
              {problem.line && <b>Line {problem.line} </b>}
              <span>{problem.message}</span>
            </button>
          </li>
        ))}
      </ul>
      {workingSource.value !== source.value && (
        <Button label="Restore the last working code" onClick={() => edit(workingSource.value)} />
      )}
    </div>
  );
}

export function CodePane() {
  useEffect(loadEditor, []);
  // Only while the editor is on show, so that a phone does not load the compiler to play a scene.
  useSignalEffect(() => {
    if (savesData || status.value === 'starting' || !original.value) return;
    const timer = setTimeout(prepareForEdits, PREPARE_DELAY);
    return () => clearTimeout(timer);
  });
  const opened = original.value;
  const health = problems.value.length > 0 && status.value === 'running' ? 'failed' : status.value;
  return (
    <section class="code card" aria-label="Code">
      <div class="panel-bar">
        <span class="file">{opened?.script ? opened.id : 'script'}.ts</span>
        <span class={`status status-${health}`}>{STATUS_TEXT[status.value]}</span>
        {opened && source.value !== opened.source && (
          <Button
            label="Reset"
            title="Go back to the original. Undo brings your edits back."
            onClick={() => edit(opened.source)}
          />
        )}
        <Button
          label="Run"
          icon="play"
          title="Ctrl+Enter or ⌘+Enter"
          disabled={!opened}
          onClick={() => run()}
        />
      </div>
      {editor.value && opened ? (
        <Mount class="editor" element={editor.value.view.dom} />
      ) : (
        <pre class="editor">{source.value}</pre>
      )}
      <Problems />
      <p class="keys">
        Edits run as you type, and stay in this browser. <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
        the editor.
      </p>
    </section>
  );
}
