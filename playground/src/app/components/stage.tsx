import { hasMouse, isCompact } from '../media';
import { frames } from '../runner';
import * as state from '../state';
import { restart } from '../workspace';
import { Button, Mount } from './controls';
import { Icon } from '../../../../packages/cli/src/client/inspector/views/icon';
import { TiltPad } from './tilt-pad';
import { RecordingBar } from './recording-bar';
import { Toolbar } from './toolbar';

/** What stands in the scene's place while there is none. */
function Placeholder() {
  if (state.linkError.value) {
    return (
      <div class="placeholder" role="alert">
        <Icon name="alert" />
        <h2>This link cannot be opened</h2>
        <p>{state.linkError}</p>
        <a class="button button-primary" href={`#${state.examples.value[0].id}`}>
          Open the first example
        </a>
      </div>
    );
  }
  if (state.status.value === 'waiting') {
    return (
      <div class="placeholder">
        <Icon name="shield" />
        <h2>
          {state.original.value?.kind === 'link'
            ? 'Someone shared this script'
            : 'This script began as a shared link'}
        </h2>
        <p>Read it first if you like. It runs in a sandbox, away from this page and its storage.</p>
        <Button label="Run this script" icon="play" look="primary" onClick={() => restart()} />
      </div>
    );
  }
  if (state.status.value === 'failed' && state.problems.value.length > 0) {
    return (
      <div class="placeholder">
        <Icon name="alert" />
        <h2>The scene could not start</h2>
        <p>{state.problems.value[0].message}</p>
      </div>
    );
  }
  return (
    <div class="placeholder">
      <span class="spinner" role="progressbar" aria-label="Starting the scene" />
    </div>
  );
}

function Stats() {
  if (!state.stats.value) return null;
  const { frame, fps, milliseconds, drawCalls } = state.stats.value;
  return (
    <p class="stats">
      {state.settings.value.paused ? (
        <span class="frame-number">frame {frame}</span>
      ) : (
        <span>{Math.round(fps)} fps</span>
      )}
      <span>{milliseconds.toFixed(1)} ms</span>
      <span>
        {drawCalls} draw {drawCalls === 1 ? 'call' : 'calls'}
      </span>
    </p>
  );
}

function ModeBadge() {
  const { paused, secondFinger } = state.settings.value;
  const modes = { record: 'Recording', replay: 'Replaying', play: paused && 'Paused' };
  const text = modes[state.mode.value];
  const needsFocus =
    hasMouse.value && state.hasScene.value && state.usesKeys.value && !state.sceneHasFocus.value;
  return (
    <div class="badges" role="status">
      {text && <p class={`badge badge-${state.mode.value}`}>{text}</p>}
      {needsFocus && <p class="badge">Click the scene to use the keyboard</p>}
      {secondFinger && (
        <p class="badge">Click to rest a finger, then drag another. Click the first to lift it.</p>
      )}
    </div>
  );
}

function ProblemBadge() {
  const [problem] = state.problems.value;
  if (!problem || !(problem.line || state.hasScene.value)) return null;
  const showCode = () => isCompact.value && (state.panel.value = 'code');
  const stale = state.status.value === 'failed' && state.hasScene.value;
  return (
    <p class="badge badge-problem" onClick={showCode}>
      <Icon name="alert" />
      {problem.line ? `Error on line ${problem.line}` : 'The script has an error'}
      {stale && '. This is the last version that worked.'}
    </p>
  );
}

export function Stage() {
  const { title, hint } = state.original.value ?? { title: 'Copra Playground', hint: '' };
  return (
    <section class="stage card" aria-label="Scene" data-status={state.status.value}>
      <header>
        <div>
          <h1>{title}</h1>
          <Stats />
        </div>
        {hint && <p class="hint">{hint}</p>}
      </header>
      <div class="viewport">
        <Mount class="viewport-frames" element={frames} />
        {!state.hasScene.value && <Placeholder />}
        <ModeBadge />
        <ProblemBadge />
        {state.settings.value.tilt && <TiltPad tilt={state.settings.value.tilt} />}
      </div>
      <Toolbar />
      <RecordingBar />
    </section>
  );
}
