import * as cc from 'cc';
import type { Command } from '../protocol';
import { canvas } from './canvas';
import { openLink, report } from './link';
import { rehearse } from './rehearsal';
import { startRun } from './run';
import type { Run } from './run';
import { reportError, watchErrors } from './script';

/** Called by frame.html, with the port that leads to the page. */
export function connect(port: MessagePort): void {
  openLink(port);
  watchErrors();
  // For the browser's console.
  Object.assign(globalThis, { cc });

  let run: Run | undefined;
  let rehearsal: Promise<void> | undefined;
  port.addEventListener('message', async ({ data: command }: MessageEvent<Command>) => {
    try {
      if (command.type === 'rehearse') {
        await (rehearsal = rehearse(command.physics));
      } else if (command.type === 'run') {
        await rehearsal;
        run = await startRun(command.code, command.mode, command.settings);
      } else {
        run?.obey(command);
      }
    } catch (error) {
      reportError(error);
      console.error(error);
    }
  });
  addEventListener('focus', () => canvas.focus({ preventScroll: true }));
  report({ type: 'ready' });
}
