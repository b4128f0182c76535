// The elements of the page that scripts find headless.
import { view } from '@copra/core';
import { noteRegistration, reportError } from '@copra/core/internal';

type Listener = (event: object) => void;
export const nothing = (): void => {};

/** Keeps listeners, and also calls the `onTYPE` property, as the DOM's objects do. */
export class PageEventTarget {
  readonly #listeners = new Map<string, Set<Listener>>();

  addEventListener = (type: string, listener: Listener): void => {
    this.#listeners.set(type, (this.#listeners.get(type) ?? new Set()).add(listener));
    noteRegistration(() => this.addEventListener(type, listener));
  };

  removeEventListener = (type: string, listener: Listener): void => {
    this.#listeners.get(type)?.delete(listener);
    noteRegistration(() => this.removeEventListener(type, listener));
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

export class PageElement extends PageEventTarget {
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
  requestFullscreen = (): Promise<void> => Promise.resolve();
  requestPointerLock = nothing;
  removeAttribute = nothing;
  setSelectionRange = nothing;
  insertAdjacentHTML = nothing;
  contains = (other: unknown): boolean => this.find((each) => each === other).length > 0;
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

  get offsetWidth(): number {
    return this.clientWidth;
  }

  get offsetHeight(): number {
    return this.clientHeight;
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

  insertBefore(child: PageElement): PageElement {
    return this.appendChild(child);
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

/** A 2D context that takes every call and draws nothing, so all its pixels are transparent. */
function blankContext(canvas: PageCanvas): object {
  const pixels = (width: number, height: number) => ({
    width,
    height,
    data: new Uint8ClampedArray(Math.abs(width * height * 4)),
  });
  const gradient = () => ({ addColorStop: nothing });
  const context = {
    canvas,
    font: '10px sans-serif',
    createImageData: pixels,
    getImageData: (_x: number, _y: number, width: number, height: number) => pixels(width, height),
    createLinearGradient: gradient,
    createRadialGradient: gradient,
    createConicGradient: gradient,
    measureText: (text: unknown) => ({
      width: (String(text).length * Number(/([\d.]+)px/.exec(context.font)?.[1] ?? 10)) / 2,
    }),
  };
  return new Proxy(context, {
    get: (_, key): unknown =>
      key in context || key === 'then' ? Reflect.get(context, key) : nothing,
  });
}

export class PageCanvas extends PageElement {
  width = 300;
  height = 150;
  readonly #context = blankContext(this);
  getContext = (kind: string): object | null => (kind === '2d' ? this.#context : null);
  toDataURL = (): string => 'data:,';
}

/** It loads nothing, so it stays empty. */
export class PageImage extends PageElement {
  width = 0;
  height = 0;
}

export function createElement(tag: string): PageElement {
  const name = tag.toUpperCase();
  return new ({ CANVAS: PageCanvas, IMG: PageImage }[name] ?? PageElement)(name);
}
