import { safeParse } from 'valibot';
import { Report } from '../protocol';
import type { Command } from '../protocol';
import framePage from '../sandbox/frame.html?raw';
import { fetchText, messageOf, urlOf } from './site';

/**
 * One sandboxed frame with the engine in it. Each run gets a new one, so that nothing of a script
 * can outlive it: no timer, listener or global.
 */
export class Frame {
  readonly element = document.createElement('iframe');
  onReport: (report: Report) => void = () => {};
  /** Resolves once the engine has loaded. A failure to load it is an `error` report. */
  readonly ready: Promise<void>;
  private readonly port: MessagePort;

  constructor(parent: HTMLElement) {
    const { element } = this;
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.ready = new Promise((resolve) => {
      port1.onmessage = ({ data }) => {
        const { success, output: report } = safeParse(Report, data);
        if (!success) return;
        if (report.type === 'ready') resolve();
        if (report.type === 'need') void this.supply(report.file);
        else this.onReport(report);
      };
    });

    element.title = 'The running scene';
    element.setAttribute('sandbox', 'allow-scripts');
    element.allow = 'accelerometer *; gyroscope *; gamepad *';
    // As `srcdoc` it has no address, at which another site could open it without the sandbox.
    element.srcdoc = framePage;
    element.inert = true;
    const entry = urlOf('sandbox').pathname.replace(/^.*\/|\.js$/g, '');
    const connect = () => element.contentWindow?.postMessage(entry, '*', [port2]);
    element.addEventListener('load', connect, { once: true });
    parent.append(element);
  }

  send(command: Command): void {
    this.port.postMessage(command);
  }

  show(): void {
    this.element.inert = false;
  }

  hide(): void {
    this.element.inert = true;
  }

  remove(): void {
    this.onReport = () => {};
    this.port.close();
    this.element.remove();
  }

  private async supply(file: string): Promise<void> {
    try {
      const text = await fetchText(new URL(`${file}.js`, urlOf('sandbox')));
      this.send({ type: 'file', file, text });
    } catch (error) {
      this.onReport({ type: 'error', message: messageOf(error) });
    }
  }
}
