import { signal, useSignalEffect } from '@preact/signals';
import { downloadScript } from '../downloads';
import { savesData } from '../media';
import { rename } from '../open-script';
import { recordings } from '../recordings';
import { notify, original, problems, source, status, typeProblems, workingSource } from '../state';
import { store } from '../storage';
import { deleteScript, prepareForEdits, replaceCode, restart } from '../workspace';
import { Button, DeleteButton, Mount } from './controls';
import { Icon } from '../../../../packages/cli/src/client/inspector/views/icon';

const STATUS_TEXT = {
  starting: 'Starting…',
  running: 'Running',
  failed: 'Not running',
  waiting: 'Not run yet',
};

/** How long a new scene has the machine to itself, in milliseconds. */
const PREPARE_DELAY = 200;

/** The longest that the editor waits for the first scene, which a script can hold up for ever. */
const EDITOR_DELAY = 2000;

/** CodeMirror arrives after the first scene. Until then the code is shown as plain text. */
const editor = signal<typeof import('../editor') | null>(null);

function loadEditor(): void {
  import('../editor').then(
    (loaded) => (editor.value = loaded),
    () => notify('Could not load the editor. Check the connection, then reload the page.'),
  );
}

function Problems() {
  const failed = problems.value.length > 0;
  // An error at run time is the more urgent, and a type error often only repeats it.
  const listed = failed ? problems.value : typeProblems.value;
  if (listed.length === 0) return null;
  return (
    <div class={failed ? 'problems' : 'problems type-problems'} role={failed ? 'alert' : 'status'}>
      <ul>
        {listed.map((problem) => (
          <li>
            <button type="button" onClick={() => editor.value?.reveal(problem)}>
              <Icon name="alert" />
              {problem.line && <b>Line {problem.line} </b>}
              <span>{problem.message}</span>
            </button>
          </li>
        ))}
      </ul>
      {failed && workingSource.value !== source.value && (
        <Button
          label="Restore the last working code"
          onClick={() => replaceCode(workingSource.value, 'Restore')}
        />
      )}
    </div>
  );
}

function Name() {
  const opened = original.value;
  if (opened?.kind !== 'own')
    return <span class="file">{opened?.script ? opened.id : 'script'}.ts</span>;
  return (
    <input
      key={opened.id}
      type="text"
      class="name"
      aria-label="Name of the script"
      maxLength={80}
      // Only a blur shows the trimmed name, so that a space can be typed.
      ref={(input) =>
        void (input && input !== document.activeElement && (input.value = opened.title))
      }
      onInput={({ currentTarget }) => rename(currentTarget.value)}
      onBlur={({ currentTarget }) => (currentTarget.value = opened.title)}
    />
  );
}

export function CodePane() {
  useSignalEffect(() => {
    if (editor.value) return;
    const timer = setTimeout(loadEditor, status.value === 'starting' ? EDITOR_DELAY : 0);
    return () => clearTimeout(timer);
  });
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
        <Name />
        <span class={`status status-${health}`}>{STATUS_TEXT[status.value]}</span>
        {opened?.kind === 'example' && source.value !== opened.source && (
          <Button
            label="Reset"
            title="Go back to the original. Your version is kept under My scripts."
            onClick={() => replaceCode(opened.source, 'Reset')}
          />
        )}
        {opened?.kind === 'own' && (
          <DeleteButton
            what={recordings.value.length > 0 ? 'this script and its recordings' : 'this script'}
            onDelete={deleteScript}
          />
        )}
        <Button
          label="Download"
          icon="download"
          look="icon"
          disabled={!opened}
          onClick={downloadScript}
        />
        <Button
          label="Run"
          icon="play"
          title="Ctrl+Enter or ⌘+Enter"
          disabled={!opened}
          onClick={() => restart()}
        />
      </div>
      {editor.value && opened ? (
        <Mount class="editor" element={editor.value.view.dom} />
      ) : (
        <pre class="editor">{source.value}</pre>
      )}
      <Problems />
      <p class="keys">
        Edits run at once
        {store.hasUnsaved.value ? ', but are not saved' : ', and stay in this browser'}.{' '}
        <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves.
      </p>
    </section>
  );
}
