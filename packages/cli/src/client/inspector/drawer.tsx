// The inspector and the event log of `copra dev`. It is loaded when it is first opened.
import { Director, director } from '@copra/cc';
import { render } from 'preact';
import drawerStyle from './drawer.css';
import { EventLog } from './game/event-log';
import { drawHighlights } from './game/highlights';
import { Inspector } from './game/inspector';
import type { InspectorReport } from './messages';
import controlsStyle from './views/controls.css';
import { Panels } from './views/panels';
import panelsStyle from './views/panels.css';
import { appendToLog, panel, selected, sendCommandsTo, tree } from './views/state';
import themeStyle from './views/theme.css';

/** Milliseconds between updates of the views. */
const UPDATE_INTERVAL = 100;

function receive(report: InspectorReport): void {
  if (report.type === 'notice') return console.warn(report.message);
  if (report.type === 'log') return appendToLog(report.rows);
  tree.value = report.rows;
  selected.value = report.selected;
}

/**
 * @param code The game's scripts. The log shows only the node changes that they name.
 * @returns A function that shows or hides the drawer.
 */
export function createDrawer(code: string): () => void {
  const log = new EventLog(code, () => director.getTotalFrames(), receive);
  const inspector = new Inspector(receive);
  const host = Object.assign(document.createElement('div'), { id: 'copra-inspector' });
  const isInspecting = () => host.isConnected && panel.value === 'inspector';
  let highlighted: number[] = [];

  function update(): void {
    log.flush();
    if (isInspecting()) inspector.flush();
  }
  sendCommandsTo((command) => {
    if (command.type === 'highlight') highlighted = command.ids;
    else inspector.obey(command);
  });
  setInterval(update, UPDATE_INTERVAL);
  director.on(Director.EVENT_BEFORE_DRAW, () => {
    if (host.isConnected) drawHighlights(highlighted, isInspecting() ? inspector.selected : null);
  });

  // Typing in the drawer must not steer the game.
  host.addEventListener('keydown', (event) => event.stopPropagation());
  render(
    <div class="drawer">
      <style>{themeStyle + controlsStyle + panelsStyle + drawerStyle}</style>
      <Panels />
    </div>,
    host.attachShadow({ mode: 'open' }),
  );
  return () => {
    if (host.isConnected) host.remove();
    else document.body.append(host);
    // The whole game stays visible above the drawer.
    document.getElementById('GameDiv')!.style.height = host.isConnected ? '60%' : '';
  };
}
