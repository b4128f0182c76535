import { isCompact } from '../media';
import { panel } from '../state';
import type { Panel } from '../state';
import { CodePane } from './code-pane';
import { EventLog, LogFilters } from './event-log';
import { Inspector } from './inspector';

const TITLES: Record<Panel, string> = { code: 'Code', events: 'Events', inspector: 'Inspector' };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Panels() {
  const tabs: Panel[] = isCompact.value ? ['events', 'inspector', 'code'] : ['events', 'inspector'];
  const current = tabs.includes(panel.value) ? panel.value : tabs[0];
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (!(key in KEY_STEPS)) return;
    panel.value = tabs.at((tabs.indexOf(current) + KEY_STEPS[key]) % tabs.length)!;
    document.getElementById(`tab-${panel.value}`)?.focus();
  };
  return (
    <section class="panels card" aria-label="Tools">
      <div class="panel-bar">
        <div role="tablist" onKeyDown={onKeyDown}>
          {tabs.map((tab) => (
            <button
              key={tab}
              id={`tab-${tab}`}
              type="button"
              role="tab"
              aria-selected={tab === current}
              aria-controls="panel"
              tabIndex={tab === current ? 0 : -1}
              onClick={() => (panel.value = tab)}
            >
              {TITLES[tab]}
            </button>
          ))}
        </div>
        {current === 'events' && <LogFilters />}
      </div>
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${current}`}>
        {current === 'events' && <EventLog />}
        {current === 'inspector' && <Inspector />}
        {current === 'code' && <CodePane />}
      </div>
    </section>
  );
}
