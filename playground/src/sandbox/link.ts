// The frame's end of the conversation with the page.
import type { Report } from '../protocol';

let port: MessagePort;

export function openLink(given: MessagePort): void {
  port = given;
}

export function report(message: Report): void {
  port.postMessage(message);
}
