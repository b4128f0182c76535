import type { ComponentChild } from 'preact';
import { EventLog, LogFilters } from './event-log';
import { Inspector } from './inspector';
import { panel, showPanel } from './state';

const TITLES: Record<string, string> = { code: 'Code', events: 'Events', inspector: 'Inspector' };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The event log and the inspector as tabs. `code` adds a third tab. */
export function Panels({ code }: { code?: ComponentChild }) {
  const tabs = code ? ['events', 'inspector', 'code'] : ['events', 'inspector'];
  const current = tabs.includes(panel.value) ? panel.value : tabs[0];
  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    if (!(key in KEY_STEPS)) return;
    showPanel(tabs.at((tabs.indexOf(current) + KEY_STEPS[key]) % tabs.length)!, target as Element);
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
        {current === 'code' && code}
      </div>
    </section>
  );
}
