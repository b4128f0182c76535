import type { Script } from '../compiler/compile';

export interface Example {
  /** Its file's name, such as `01-first-scene`. */
  id: string;
  title: string;
  /** What to try. */
  hint: string;
  source: string;
  script: Script;
  thumbnail?: string;
}

/** Where the build put one of the site's parts. */
export const urlOf = (part: 'examples' | 'sandbox' | 'compiler' | 'types'): URL =>
  new URL(document.body.dataset[part]!, document.baseURI);

const texts = new Map<string, Promise<string>>();

/** Fetches a file of the site, once. */
export function fetchText({ href, pathname }: URL): Promise<string> {
  const load = async (): Promise<string> => {
    const response = await fetch(href).catch(() => null);
    if (response?.ok) return response.text();
    texts.delete(href);
    throw new Error(`Could not load ${pathname}. Check the connection, then reload the page.`);
  };
  if (!texts.has(href)) texts.set(href, load());
  return texts.get(href)!;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
