// In a test, a project's requests fail as they do in a browser that is offline.
import { onGameEnd, warnOnce } from '@copra/core/internal';
import { PageEventTarget } from './elements';
import { afterFrame } from './timers';

let isAllowed = false;

function noteRefusal(url: unknown): void {
  warnOnce(`A request to ${String(url)} was refused. Pass network: true or --network to allow it.`);
}

async function guardedFetch(send: typeof fetch, ...[what, options]: Parameters<typeof fetch>) {
  const url = typeof what === 'object' && 'url' in what ? what.url : String(what);
  if (isAllowed || /^(data|blob):/i.test(url)) return send(what, options);
  noteRefusal(url);
  throw new TypeError('Failed to fetch');
}

/** Replaces a global until the game ends. */
function replaceGlobal(name: string, value: unknown): void {
  const before: unknown = Reflect.get(globalThis, name);
  Reflect.set(globalThis, name, value);
  onGameEnd(() => {
    if (Reflect.get(globalThis, name) === value) Reflect.set(globalThis, name, before);
  });
}

/** Until the game ends. The real globals are replaced, since npm packages and the engine use them. */
export function setNetwork(allowed: boolean): void {
  const send = globalThis.fetch;
  replaceGlobal('fetch', (...args: Parameters<typeof fetch>) => guardedFetch(send, ...args));
  if (!allowed && typeof WebSocket === 'function') replaceGlobal('WebSocket', RefusedSocket);
  replaceGlobal('XMLHttpRequest', PageRequest);
  isAllowed = allowed;
  onGameEnd(() => (isAllowed = false));
}

/** Node has no XMLHttpRequest, so this class uses `fetch`. */
class PageRequest extends PageEventTarget {
  static readonly DONE = 4;
  readyState = 0;
  status = 0;
  statusText = '';
  responseType = '';
  responseText = '';
  response: unknown = '';
  readonly upload = new PageEventTarget();
  #url = '';
  #method = 'GET';
  #sent = new Headers();
  #received = new Headers();
  #abort = new AbortController();

  open(method: string, url: string): void {
    this.#method = method;
    this.#url = url;
    this.readyState = 1;
  }

  setRequestHeader(name: string, value: string): void {
    this.#sent.append(name, value);
  }

  getResponseHeader(name: string): string | null {
    return this.#received.get(name);
  }

  getAllResponseHeaders(): string {
    return [...this.#received].map((pair) => `${pair.join(': ')}\r\n`).join('');
  }

  abort(): void {
    this.#abort.abort();
  }

  send(body?: BodyInit | null): void {
    const { signal } = this.#abort;
    onGameEnd(() => this.abort());
    const finish = (type: string): void => {
      this.readyState = PageRequest.DONE;
      if (signal.aborted) return;
      for (const each of ['readystatechange', type, 'loadend']) this.dispatchEvent({ type: each });
    };
    this.#receive(/^(get|head)$/i.test(this.#method) ? null : body).then(
      () => finish('load'),
      () => finish('error'),
    );
  }

  async #receive(body?: BodyInit | null): Promise<void> {
    const options = { method: this.#method, headers: this.#sent, body, signal: this.#abort.signal };
    const answer = await guardedFetch(fetch, this.#url, options);
    const bytes = await answer.arrayBuffer();
    this.#received = answer.headers;
    this.status = answer.status;
    this.statusText = answer.statusText;
    this.response = this.responseText = new TextDecoder().decode(bytes);
    if (this.responseType === 'arraybuffer') this.response = bytes;
    if (this.responseType === 'json')
      this.response = await new Response(bytes).json().catch(() => null);
  }
}

class RefusedSocket extends PageEventTarget {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  static readonly CLOSING = 2;
  static readonly CLOSED = 3;
  readyState = 0;

  constructor(readonly url: string) {
    super();
    noteRefusal(url);
    // It fails after a frame, so that a script that reconnects at once cannot hang.
    afterFrame(() => {
      this.readyState = RefusedSocket.CLOSED;
      this.dispatchEvent({ type: 'error' });
      this.dispatchEvent({ type: 'close', code: 1006, reason: '', wasClean: false } as {
        type: string;
      });
    });
  }

  send(): void {}
  close(): void {}
}

export function createNetwork(): Record<string, unknown> {
  return {
    fetch: (...args: Parameters<typeof fetch>) => guardedFetch(fetch, ...args),
    XMLHttpRequest: PageRequest,
    WebSocket: new Proxy(RefusedSocket, {
      construct(_, [url, protocols]: [string, string[]?]) {
        if (!isAllowed) return new RefusedSocket(url);
        if (typeof WebSocket !== 'function')
          throw new Error('This version of Node has no WebSocket. Use Node 22 or later.');
        const socket = new WebSocket(url, protocols);
        // An open socket would keep the process running.
        onGameEnd(() => socket.close());
        return socket;
      },
    }),
  };
}
