import { hasMouse } from '../media';
import { focusScene, send } from '../runner';
import { changeSettings, hasScene, mode, settings } from '../state';
import { restart } from '../workspace';
import { Button } from './controls';
import type { IconName } from '../../../../packages/cli/src/client/inspector/views/icon';

const SPEEDS = [1, 0.5, 0.25, 0.1];

interface SwitchProps {
  name: 'hitAreas' | 'colliders' | 'secondFinger';
  label: string;
  icon: IconName;
  title: string;
}

function Switch({ name, ...rest }: SwitchProps) {
  const on = settings.value[name];
  return (
    <Button {...rest} look="tool" pressed={on} onClick={() => changeSettings({ [name]: !on })} />
  );
}

/** A clicked button must not take the keyboard, or the space bar would press it again. */
function keepKeysInScene(event: MouseEvent): void {
  if (!(event.target as Element).closest('button')) return;
  event.preventDefault();
  focusScene();
}

export function Toolbar() {
  const { paused, speed, tilt } = settings.value;
  const recording = mode.value === 'record';
  const step = () => {
    changeSettings({ paused: true });
    send({ type: 'step' });
  };
  return (
    <fieldset
      class="toolbar"
      aria-label="Scene controls"
      disabled={!hasScene.value}
      onMouseDown={keepKeysInScene}
    >
      <div class="tools">
        <Button
          label={paused ? 'Resume' : 'Pause'}
          icon={paused ? 'play' : 'pause'}
          look="icon"
          onClick={() => changeSettings({ paused: !paused })}
        />
        <Button label="Step one frame" icon="step" look="icon" onClick={step} />
        <Button label="Restart" icon="restart" look="icon" onClick={() => restart()} />
        <select
          aria-label="Speed"
          title="Slow motion"
          value={speed}
          onChange={(event) => changeSettings({ speed: Number(event.currentTarget.value) })}
        >
          {SPEEDS.map((value) => (
            <option value={value}>{value}×</option>
          ))}
        </select>
      </div>
      <div class="tools">
        <Switch
          name="hitAreas"
          label="Hit areas"
          icon="hitArea"
          title="Show what a pointer can hit"
        />
        <Switch name="colliders" label="Colliders" icon="collider" title="Show the colliders" />
      </div>
      {hasMouse.value && (
        <div class="tools tools-devices">
          <Switch
            name="secondFinger"
            label="Two fingers"
            icon="fingers"
            title="Use the mouse as two fingers"
          />
          <Button
            label="Tilt"
            icon="tilt"
            look="tool"
            title="Tilt a simulated device"
            pressed={tilt !== null}
            onClick={() => changeSettings({ tilt: tilt ? null : { x: 0, y: 0 } })}
          />
        </div>
      )}
      <Button
        label={recording ? 'Stop' : 'Record'}
        icon={recording ? 'stop' : 'record'}
        look="tool"
        class="record"
        title={recording ? 'Stop recording' : 'Restart, and record your input'}
        onClick={() => (recording ? send({ type: 'stopRecording' }) : restart({ kind: 'record' }))}
      />
    </fieldset>
  );
}
