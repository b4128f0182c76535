import { useEffect, useRef, useState } from 'preact/hooks';
import type { FlagName, NodeDetails, TreeRow, VectorName } from '../messages';
import { highlight, isLocked, selected, tree, send } from './state';
import { Icon } from './icon';

const AXES = ['x', 'y', 'z'] as const;
const SPACES: Record<string, Record<string, VectorName>> = {
  Local: { position: 'position', rotation: 'eulerAngles', scale: 'scale' },
  World: { position: 'worldPosition', rotation: 'worldEulerAngles', scale: 'worldScale' },
};

const select = (row: TreeRow | undefined) => row && send({ type: 'select', id: row.id });
const expand = ({ id }: TreeRow, expanded: boolean) => send({ type: 'expand', id, expanded });

function onTreeKey(event: KeyboardEvent): void {
  const rows = tree.value;
  const index = rows.findIndex(({ id }) => id === selected.value?.id);
  const row = rows[Math.max(0, index)];
  const parent = () =>
    rows
      .slice(0, index)
      .filter(({ depth }) => depth < row.depth)
      .at(-1);
  const actions: Record<string, () => unknown> = {
    ArrowDown: () => select(rows[index + 1]),
    ArrowUp: () => select(rows[index - 1]),
    ArrowRight: () => (row.expanded ? select(rows[index + 1]) : expand(row, true)),
    ArrowLeft: () => (row.expanded ? expand(row, false) : select(parent())),
    Home: () => select(rows[0]),
    End: () => select(rows.at(-1)),
  };
  if (!row || !(event.key in actions)) return;
  event.preventDefault();
  actions[event.key]();
}

function Tree() {
  const list = useRef<HTMLUListElement>(null);
  const current = selected.value?.id;
  useEffect(() => () => highlight([]), []);
  useEffect(() => {
    list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <ul
      class="tree"
      ref={list}
      role="tree"
      tabIndex={0}
      aria-label="Nodes"
      aria-activedescendant={current ? `node-${current}` : undefined}
      onKeyDown={onTreeKey}
      onPointerLeave={() => highlight([])}
    >
      {tree.value.map((row) => (
        <li
          key={row.id}
          id={`node-${row.id}`}
          class={row.active ? undefined : 'inactive'}
          style={{ '--depth': row.depth }}
          role="treeitem"
          aria-label={row.name}
          aria-level={row.depth + 1}
          aria-selected={row.id === current}
          aria-expanded={row.children > 0 ? row.expanded : undefined}
          onClick={() => select(row)}
          onPointerEnter={() => highlight([row.id])}
        >
          <span class="twisty" onClick={() => expand(row, !row.expanded)}>
            {row.children > 0 && <Icon name="chevron" />}
          </span>
          <span>{row.name}</span>
          <small>
            {row.omitted > 0 ? `${row.children - row.omitted} of ${row.children}` : row.component}
          </small>
        </li>
      ))}
    </ul>
  );
}

interface NumberFieldProps {
  label: string;
  value: number;
  onEdit(value: number): void;
}

/** Follows a live value, except while it is being typed in. */
function NumberField({ label, value, onEdit }: NumberFieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const shown = typed ?? String(Math.round(value * 100) / 100);
  const parse = (text: string) => (text.trim() === '' ? NaN : Number(text.replace(',', '.')));
  const type = (text: string) => {
    setTyped(text);
    if (Number.isFinite(parse(text))) onEdit(parse(text));
  };
  return (
    <input
      type="text"
      aria-label={label}
      aria-invalid={!Number.isFinite(parse(shown))}
      autocomplete="off"
      value={shown}
      onFocus={() => setTyped(shown)}
      onBlur={() => setTyped(null)}
      onInput={(event) => type(event.currentTarget.value)}
      onKeyDown={(event) => {
        const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!direction) return;
        event.preventDefault();
        const next =
          (parse(shown) || 0) + direction * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
        type(String(Math.round(next * 100) / 100));
      }}
    />
  );
}

function Details({
  node: { id, name, components, vectors, flags, editable },
}: {
  node: NodeDetails;
}) {
  const locked = isLocked.value;
  return (
    <fieldset class="details" aria-label={`Properties of ${name}`} disabled={locked || !editable}>
      <h2>
        {name}{' '}
        <small>{locked ? 'Read-only while recording or replaying' : components.join(', ')}</small>
      </h2>
      <div class="spaces">
        {Object.entries(SPACES).map(([space, rows]) => (
          <div class="vectors">
            <b>{space}</b>
            {AXES.map((axis) => (
              <i class={`axis-${axis}`}>{axis}</i>
            ))}
            {Object.entries(rows).map(([label, vector]) => (
              <>
                <span>{label}</span>
                {AXES.map((axis, index) => (
                  <NumberField
                    label={`${space} ${label} ${axis}`}
                    value={vectors[vector][index]}
                    onEdit={(value) => send({ type: 'setAxis', id, vector, axis, value })}
                  />
                ))}
              </>
            ))}
          </div>
        ))}
      </div>
      <div class="flags">
        {(Object.keys(flags) as FlagName[]).map((flag) => (
          <label>
            <input
              type="checkbox"
              checked={flags[flag]}
              onChange={({ currentTarget: { checked: value } }) => {
                selected.value = { ...selected.value!, flags: { ...flags, [flag]: value } };
                send({ type: 'setFlag', id, flag, value });
              }}
            />
            {flag}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Inspector() {
  const node = selected.value;
  return (
    <div class="inspector">
      <Tree />
      {node ? (
        <Details key={node.id} node={node} />
      ) : (
        <p class="empty">Choose a node to see and change its transforms and touch flags.</p>
      )}
    </div>
  );
}
