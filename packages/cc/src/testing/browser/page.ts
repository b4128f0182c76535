// The little of a web page that games touch. Nothing here is shown anywhere.
import { game, screen, sys, view } from '@copra/core';
import { onGameEnd, reportError } from '@copra/core/internal';

type Listener = (event: object) => void;
const nothing = (): void => {};

/** Keeps listeners, and also calls the `onTYPE` property, as the DOM's objects do. */
export class PageEventTarget {
  readonly #listeners = new Map<string, Set<Listener>>();

  addEventListener = (type: string, listener: Listener): void => {
    this.#listeners.set(type, (this.#listeners.get(type) ?? new Set()).add(listener));
  };

  removeEventListener = (type: string, listener: Listener): void => {
    this.#listeners.get(type)?.delete(listener);
  };

  dispatchEvent = (event: { type: string }): boolean => {
    const slot = Reflect.get(this, `on${event.type}`) as Listener | undefined;
    for (const listener of [slot, ...(this.#listeners.get(event.type) ?? [])]) {
      try {
        if (typeof listener === 'function') listener.call(this, event);
      } catch (error) {
        reportError(error, null, `A listener of the page's '${event.type}'`);
      }
    }
    return true;
  };

  static clear(target: PageEventTarget): void {
    target.#listeners.clear();
  }
}

class PageElement extends PageEventTarget {
  id = '';
  value = '';
  innerHTML = '';
  textContent = '';
  parentNode: PageElement | null = null;
  readonly children: PageElement[] = [];
  readonly style = { setProperty: nothing, removeProperty: nothing };
  readonly dataset = {};
  readonly classList = { add: nothing, remove: nothing, toggle: nothing, contains: () => false };
  focus = nothing;
  blur = nothing;
  select = nothing;
  click = nothing;
  load = nothing;
  pause = nothing;
  play = (): Promise<void> => Promise.resolve();
  getContext = (): null => null;
  querySelector = (): null => null;
  querySelectorAll = (): never[] => [];

  constructor(public tagName = '') {
    super();
  }

  get parentElement(): PageElement | null {
    return this.parentNode;
  }

  get clientWidth(): number {
    return view.getFrameSize().width;
  }

  get clientHeight(): number {
    return view.getFrameSize().height;
  }

  getBoundingClientRect(): object {
    const { width, height } = view.getFrameSize();
    return { x: 0, y: 0, left: 0, top: 0, width, height, right: width, bottom: height };
  }

  setAttribute(name: string, value: unknown): void {
    Reflect.set(this, name, String(value));
  }

  getAttribute(name: string): unknown {
    return Reflect.get(this, name) ?? null;
  }

  appendChild(child: PageElement): PageElement {
    child.remove();
    child.parentNode = this;
    this.children.push(child);
    return child;
  }

  append(...children: PageElement[]): void {
    for (const child of children) if (child instanceof PageElement) this.appendChild(child);
  }

  removeChild(child: PageElement): PageElement {
    child.remove();
    return child;
  }

  remove(): void {
    this.parentNode?.children.splice(this.parentNode.children.indexOf(this), 1);
    this.parentNode = null;
  }

  find(matches: (element: PageElement) => boolean): PageElement[] {
    return this.children.flatMap((child) => [
      ...(matches(child) ? [child] : []),
      ...child.find(matches),
    ]);
  }
}

/** A page with the elements of Cocos's own. */
class PageDocument extends PageEventTarget {
  title = '';
  cookie = '';
  readonly readyState = 'complete';
  readonly referrer = '';
  documentElement!: PageElement;
  head!: PageElement;
  body!: PageElement;
  execCommand = (): boolean => false;
  hasFocus = (): boolean => true;
  createElement = (tag: string): PageElement => new PageElement(tag.toUpperCase());
  createTextNode = (): PageElement => new PageElement();
  getElementsByClassName = (): never[] => [];
  getElementsByTagName = (tag: string): PageElement[] => this.querySelectorAll(tag);
  getElementById = (id: string): PageElement | null => this.querySelector(`#${id}`);
  querySelector = (selector: string): PageElement | null =>
    this.querySelectorAll(selector)[0] ?? null;
  querySelectorAll = (selector: string): PageElement[] =>
    this.documentElement.find(
      ({ id, tagName }) => selector === `#${id}` || selector.toUpperCase() === tagName,
    );
  hidden = false;

  get visibilityState(): string {
    return this.hidden ? 'hidden' : 'visible';
  }

  static empty(document: PageDocument): PageDocument {
    const add = (parent: PageElement, tag: string, id = ''): PageElement =>
      parent.appendChild(Object.assign(new PageElement(tag), { id }));
    PageEventTarget.clear(document);
    document.cookie = '';
    document.hidden = false;
    document.documentElement = new PageElement('HTML');
    document.head = add(document.documentElement, 'HEAD');
    document.body = add(document.documentElement, 'BODY');
    add(
      add(add(document.body, 'DIV', 'GameDiv'), 'DIV', 'Cocos3dGameContainer'),
      'CANVAS',
      'GameCanvas',
    );
    return document;
  }
}

const document = /* @__PURE__ */ PageDocument.empty(/* @__PURE__ */ new PageDocument());
const windowEvents = /* @__PURE__ */ new PageEventTarget();

/** Sends the page's own events for the running game, and empties the page when that ends. */
export function followGamePage(): void {
  const showPage = (hidden: boolean) => (): void => {
    document.hidden = hidden;
    document.dispatchEvent({ type: 'visibilitychange' });
  };
  game.on('game_on_hide', showPage(true));
  game.on('game_on_show', showPage(false));
  view.on('canvas-resize', () => windowEvents.dispatchEvent({ type: 'resize' }));
  onGameEnd(() => {
    PageDocument.empty(document);
    PageEventTarget.clear(windowEvents);
  });
}

/** `sys.localStorage` is new in each game, and scripts keep the object that they got. */
function createStorage(): object {
  return new Proxy(
    {},
    {
      get(_, key): unknown {
        const store = sys.localStorage;
        const member: unknown = Reflect.get(store, key);
        if (typeof member === 'function') return member.bind(store);
        return member ?? store.getItem(String(key)) ?? undefined;
      },
      set: (_, key, value) => (sys.localStorage.setItem(String(key), value), true),
      deleteProperty: (_, key) => (sys.localStorage.removeItem(String(key)), true),
    },
  );
}

export function createPage(): Record<string, unknown> {
  const { addEventListener, removeEventListener, dispatchEvent } = windowEvents;
  const address = { href: 'http://localhost/', origin: 'http://localhost', protocol: 'http:' };
  const parts = {
    host: 'localhost',
    hostname: 'localhost',
    port: '',
    pathname: '/',
    search: '',
    hash: '',
  };
  return {
    document,
    addEventListener,
    removeEventListener,
    dispatchEvent,
    localStorage: createStorage(),
    location: { ...address, ...parts, reload: nothing, assign: nothing, replace: nothing },
    navigator: {
      userAgent: 'Copra',
      platform: '',
      language: 'en',
      languages: ['en'],
      onLine: false,
    },
    history: { back: nothing, pushState: nothing, replaceState: nothing },
    // Scripts assign these by accident, when they forget to declare a variable.
    length: 0,
    name: '',
    status: '',
    alert: nothing,
    confirm: () => true,
    prompt: () => null,
    open: () => null,
    close: nothing,
    focus: nothing,
    postMessage: nothing,
    Image: class extends PageElement {},
    Audio: class extends PageElement {},
    HTMLElement: PageElement,
  };
}

/** What scripts read from `window` alone, since a bare name would keep its first value. */
export const windowSizes: Record<string, () => unknown> = {
  innerWidth: () => view.getFrameSize().width,
  innerHeight: () => view.getFrameSize().height,
  devicePixelRatio: () => screen.devicePixelRatio,
  screen: () => view.getFrameSize(),
};
