import { useSignal, useSignalEffect } from '@preact/signals';
import { downloadScript } from '../downloads';
import { isCompact, isWide } from '../media';
import { focusScene } from '../runner';
import { original, toast } from '../state';
import { store } from '../storage';
import { CodePane } from './code-pane';
import { Button, Splitter } from './controls';
import { Gallery } from './gallery';
import { Header } from './header';
import { Panels } from './panels';
import { Stage } from './stage';

const TOAST_MILLISECONDS = 6000;

function Toast() {
  useSignalEffect(() => {
    const timer = toast.value && setTimeout(() => (toast.value = null), TOAST_MILLISECONDS);
    return () => clearTimeout(timer ?? undefined);
  });
  return (
    <div class="toast" role="status">
      {toast.value && <p>{toast.value.message}</p>}
    </div>
  );
}

function StorageWarning() {
  if (!store.hasUnsaved.value) return null;
  return (
    <div class="unsaved" role="alert">
      <p>
        <b>Not saved.</b> This browser’s storage is blocked or full, so your edits last only until
        this page closes.
      </p>
      <Button label="Download the script" disabled={!original.value} onClick={downloadScript} />
    </div>
  );
}

export function App() {
  const width = useSignal(56);
  const height = useSignal(69);
  const compact = isCompact.value;
  return (
    <div class={`app ${compact ? 'compact' : 'roomy'}`}>
      <Button label="Skip to the scene" class="skip" look="primary" onClick={focusScene} />
      <Header />
      <StorageWarning />
      <div class="body">
        {isWide.value && <Gallery />}
        <main style={{ '--width': `${width.value}%`, '--height': `${height.value}%` }}>
          <div class="workbench">
            <Stage />
            {!compact && (
              <Splitter
                label="Height of the scene"
                axis="y"
                percent={height.value}
                onMove={(percent) => (height.value = percent)}
              />
            )}
            <Panels />
          </div>
          {!compact && (
            <>
              <Splitter
                label="Width of the scene"
                axis="x"
                percent={width.value}
                onMove={(percent) => (width.value = percent)}
              />
              <CodePane />
            </>
          )}
        </main>
      </div>
      <Toast />
    </div>
  );
}
