import { downloadTest } from '../downloads';
import { chosen, chosenId, deleteRecording, recordings, refused } from '../recordings';
import { mode, source, status, verdict } from '../state';
import { restart } from '../workspace';
import { Button, DeleteButton } from './controls';

export function RecordingBar() {
  const recording = chosen.value;
  if (!recording || mode.value === 'record') return null;
  const { take, id } = recording;
  const replaying = mode.value === 'replay';
  const { difference } =
    verdict.value?.take === take && verdict.value.source === source.value ? verdict.value : {};
  return (
    <div class="recording" role="group" aria-label="Recording">
      {recordings.value.length > 1 && (
        <select
          aria-label="Which recording"
          value={id}
          disabled={replaying}
          onChange={(event) => (chosenId.value = event.currentTarget.value)}
        >
          {recordings.value.map((each, index) => (
            <option value={each.id}>
              {index + 1} of {recordings.value.length}
            </option>
          ))}
        </select>
      )}
      <p role="status">
        Recorded to frame {take.frames}.{' '}
        {difference === null && <b class="same">The replay matched.</b>}
        {difference && (
          <>
            <b class="differs">The replay differed.</b> {difference}
          </>
        )}
        {recording.source !== source.value && ' The test has the code from before your edit.'}
        {refused.value.includes(id) && (
          <b class="differs"> This browser could not store it. Download it to keep it.</b>
        )}
      </p>
      <Button
        label="Replay"
        icon="play"
        disabled={status.value === 'failed' || status.value === 'waiting'}
        onClick={() => restart({ kind: 'replay', take })}
      />
      <Button label="Download jest test" icon="download" onClick={() => downloadTest(recording)} />
      <DeleteButton
        what="this recording"
        disabled={replaying}
        onDelete={() => deleteRecording(recording)}
      />
    </div>
  );
}
