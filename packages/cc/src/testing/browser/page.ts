// The little of a web page that games touch. Nothing here is shown anywhere.
import { game, screen, sys, view } from '@copra/core';
import { createMemoryStore, onGameEnd, perGame } from '@copra/core/internal';
import { input } from '@copra/input';
import type { DeviceEventMap } from '@copra/input';
import { inert } from '../../placeholders/inert';
import {
  createElement,
  nothing,
  PageCanvas,
  PageElement,
  PageEventTarget,
  PageImage,
} from './elements';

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
  readonly fullscreenElement = null;
  readonly pointerLockElement = null;
  exitFullscreen = (): Promise<void> => Promise.resolve();
  exitPointerLock = nothing;
  hasFocus = (): boolean => true;
  createElement = createElement;
  createElementNS = (_space: string, tag: string): PageElement => createElement(tag);
  readonly activeElement = null;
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
      parent.appendChild(Object.assign(createElement(tag), { id }));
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
  const canvas = (game._blankCanvas = document.getElementById('GameCanvas')!);
  const fitCanvas = (): void => {
    const { width, height } = screen.windowSize;
    Object.assign(canvas, { width, height });
  };
  fitCanvas();
  view.on('canvas-resize', () => {
    fitCanvas();
    windowEvents.dispatchEvent({ type: 'resize' });
  });
  const sendKey = (key: DeviceEventMap['keydown' | 'keyup']): void => {
    const name = key.code?.replace(/^Key.$/, (code) => code[3].toLowerCase());
    const text = name?.replace(/^Digit/, '').replace('Space', ' ');
    const event = { ...key, key: text, preventDefault: nothing, stopPropagation: nothing };
    for (const target of [canvas, document, windowEvents]) target.dispatchEvent(event);
  };
  input.server.addListener('keydown', sendKey);
  input.server.addListener('keyup', sendKey);
  onGameEnd(() => {
    game._blankCanvas = null;
    PageDocument.empty(document);
    PageEventTarget.clear(windowEvents);
  });
}

const sessionStore = /* @__PURE__ */ perGame(createMemoryStore);

/** The store is new in each game, and scripts keep the object that they got. */
function createStorage(currentStore: () => typeof sys.localStorage): object {
  return new Proxy(
    {},
    {
      get(_, key): unknown {
        const store = currentStore();
        const member: unknown = Reflect.get(store, key);
        if (typeof member === 'function') return member.bind(store);
        return member ?? store.getItem(String(key)) ?? undefined;
      },
      set: (_, key, value) => (currentStore().setItem(String(key), value), true),
      deleteProperty: (_, key) => (currentStore().removeItem(String(key)), true),
      ownKeys: () =>
        Array.from({ length: currentStore().length }, (_, i) => currentStore().key(i)!),
      getOwnPropertyDescriptor(_, key) {
        const value = currentStore().getItem(String(key));
        return value === null ? undefined : { value, enumerable: true, configurable: true };
      },
    },
  );
}

/** The display is as large as the game's window. */
function createScreen(): object {
  const side = (key: 'width' | 'height') => ({ get: () => view.getFrameSize()[key] });
  const [width, height] = [side('width'), side('height')];
  const orientation = Object.assign(new PageEventTarget(), {
    angle: 0,
    lock: () => Promise.resolve(),
    unlock: nothing,
  });
  const sides = { width, height, availWidth: width, availHeight: height };
  return Object.defineProperties({ orientation }, sides);
}

/**
 * Opening a database fails, as it does where a browser forbids storage. The error comes from a
 * timer, since a script may try again at each error.
 */
function openDatabase(later: (callback: () => void) => void): object {
  const error = new Error('There is no IndexedDB in a headless game.');
  const request = Object.assign(new PageEventTarget(), { error, result: undefined });
  const event = { type: 'error', target: request };
  later(() => request.dispatchEvent(event));
  return request;
}

/** Scripts make their own sounds with one. */
function SilentAudioContext(): object {
  const settle = (): Promise<object> => Promise.resolve(inert());
  const promising = { resume: settle, suspend: settle, close: settle, decodeAudioData: settle };
  return Object.assign(inert(), promising, { state: 'running', currentTime: 0, sampleRate: 8000 });
}

export function createPage(later: (callback: () => void) => void): Record<string, unknown> {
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
    localStorage: createStorage(() => sys.localStorage),
    sessionStorage: createStorage(sessionStore),
    indexedDB: { open: () => openDatabase(later), deleteDatabase: () => openDatabase(later) },
    screen: createScreen(),
    location: { ...address, ...parts, reload: nothing, assign: nothing, replace: nothing },
    navigator: {
      userAgent: 'Copra',
      appVersion: '',
      vendor: '',
      platform: '',
      sendBeacon: () => false,
      language: 'en',
      languages: ['en'],
      onLine: false,
      maxTouchPoints: 0,
      vibrate: () => false,
      getGamepads: () => [],
      clipboard: { writeText: () => Promise.resolve(), readText: () => Promise.resolve('') },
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
    stop: nothing,
    scrollTo: nothing,
    getComputedStyle: () => ({ getPropertyValue: () => '' }),
    matchMedia: (media: string) =>
      Object.assign(new PageEventTarget(), { media, matches: false, addListener: nothing }),
    AudioContext: SilentAudioContext,
    Image: PageImage,
    HTMLImageElement: PageImage,
    Audio: class extends PageElement {},
    HTMLElement: PageElement,
    HTMLCanvasElement: PageCanvas,
    // A script that forgets to import one of these from `cc` gets the browser's class.
    Node: class Node {},
    Animation: class Animation {},
    Touch: class Touch {},
  };
}

/** What scripts read from `window` alone, since a bare name would keep its first value. */
export const windowSizes: Record<string, () => unknown> = {
  innerWidth: () => view.getFrameSize().width,
  innerHeight: () => view.getFrameSize().height,
  devicePixelRatio: () => screen.devicePixelRatio,
};
