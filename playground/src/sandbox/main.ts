import * as cc from 'cc';
import type { Command } from '../protocol';
import { canvas } from './canvas';
import { openLink, report } from './link';
import { startRun } from './run';
import type { Run } from './run';
import { listApi, reportError, watchErrors } from './script';

/** Called by frame.html, with the port that leads to the page. */
export function connect(port: MessagePort): void {
  openLink(port);
  watchErrors();
  // For the browser's console.
  Object.assign(globalThis, { cc });

  let run: Run | undefined;
  port.addEventListener('message', ({ data: command }: MessageEvent<Command>) => {
    if (command.type !== 'run') return run?.obey(command);
    startRun(command.code, command.mode, command.settings).then(
      (started) => (run = started),
      (error) => {
        reportError(error);
        console.error(error);
      },
    );
  });
  addEventListener('focus', () => canvas.focus());
  report({ type: 'ready', api: listApi() });
}
