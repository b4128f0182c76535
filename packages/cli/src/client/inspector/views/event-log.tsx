import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { LogRow } from '../messages';
import { highlight, log, matchesQuery, send, showPanel } from './state';
import { Button } from './button';
import { Icon } from './icon';

const KINDS: Record<LogRow['kind'] | 'all', string> = {
  all: 'All events',
  pointer: 'Pointer',
  device: 'Devices',
  physics: 'Physics',
  node: 'Node changes',
  other: 'Other',
};

const PHASE_MARKS = { capture: '↓', target: '●', bubble: '↑', global: '', other: '' };
/** How near its end, in pixels, the list has to be scrolled for it to follow new rows. */
const FOLLOW_MARGIN = 24;

const query = signal('');
const kind = signal<keyof typeof KINDS>('all');

export function LogFilters() {
  return (
    <div class="log-filters">
      <input
        type="search"
        aria-label="Filter the events"
        placeholder="Filter: touch -move"
        spellcheck={false}
        value={query}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <select
        aria-label="Kind of event"
        value={kind}
        onChange={(event) => (kind.value = event.currentTarget.value as keyof typeof KINDS)}
      >
        {Object.entries(KINDS).map(([value, label]) => (
          <option value={value}>{label}</option>
        ))}
      </select>
      <Button label="Clear the log" icon="clear" look="icon" onClick={() => (log.value = [])} />
    </div>
  );
}

function Cells({ row }: { row: LogRow }) {
  const names = row.path.map(({ name }) => name);
  return (
    <>
      <td class="log-type">
        <span class={`event-type kind-${row.kind}`}>{row.type}</span>
        {row.count > 1 && <span class="count">×{row.count}</span>}
      </td>
      <td class="log-target" title={names.join('/')}>
        {names.slice(1, -1).map((name) => (
          <span class="ancestor">{name}/</span>
        ))}
        <b>{names.at(-1)}</b>
      </td>
      <td class="log-stops">
        {row.stops.map(({ name, phase }) => (
          <span class={`stop phase-${phase}`} data-phase={phase} title={`${name}: ${phase}`}>
            {PHASE_MARKS[phase] && <i aria-label={phase}>{PHASE_MARKS[phase]}</i>}
            {name}
          </span>
        ))}
        {row.stops.length === 0 && <span class="stop">nobody</span>}
        {row.stopped && <span class="stop stopped">stopped</span>}
        <span class="detail">{row.detail}</span>
      </td>
      <td class="log-frame">{row.frame}</td>
    </>
  );
}

function Row({ row, tabbable }: { row: LogRow; tabbable: boolean }) {
  // Most rows are the same at each update, and Preact skips an element that it has seen.
  return useMemo(() => {
    const target = row.path.at(-1);
    const point = () => highlight([target, ...row.stops].map((node) => node?.id ?? 0));
    const inspect = ({ currentTarget }: { currentTarget: Element }) => {
      if (!target) return;
      send({ type: 'select', id: target.id });
      showPanel('inspector', currentTarget);
    };
    return (
      <tr
        tabIndex={tabbable ? 0 : -1}
        onPointerEnter={point}
        onFocus={point}
        onDblClick={inspect}
        onKeyDown={(event) => {
          const { previousElementSibling, nextElementSibling } = event.currentTarget;
          const next = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[
            event.key
          ];
          if (next) (next as HTMLElement).focus();
          else if (event.key === 'Enter') inspect(event);
          else return;
          event.preventDefault();
        }}
      >
        <Cells row={row} />
      </tr>
    );
  }, [row, tabbable]);
}

export function EventLog() {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  // The list stops following under the pointer or the keyboard's focus, so a row can be pointed at.
  const [held, setHeld] = useState(false);
  const hold = () => setHeld(true);
  const release = () => {
    setHeld(false);
    highlight([]);
  };
  useEffect(() => () => highlight([]), []);
  useLayoutEffect(() => {
    if (following.current && !held) scroller.current!.scrollTop = scroller.current!.scrollHeight;
  });

  const all = log.value;
  const rows = all.filter(
    (row) => (kind.value === 'all' || kind.value === row.kind) && matchesQuery(row, query.value),
  );
  return (
    <div
      class="log"
      ref={scroller}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_MARGIN)
      }
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocusIn={hold}
      onFocusOut={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget as Node | null)) release();
      }}
    >
      <table aria-label="Event log">
        <thead>
          <tr>
            <th class="log-type">Event</th>
            <th class="log-target">Target</th>
            <th>
              Received by
              <span class="legend">
                <i class="phase-capture">↓ capture</i>
                <i class="phase-target">● target</i>
                <i class="phase-bubble">↑ bubble</i>
              </span>
            </th>
            <th class="log-frame">Frame</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <Row key={row.id} row={row} tabbable={index === rows.length - 1} />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && (
        <p class="empty">
          <Icon name="pointer" />
          {all.length > 0
            ? 'No event matches the filter.'
            : 'Use the scene. Each event shows here, with every node that received it.'}
        </p>
      )}
    </div>
  );
}
