import type { Untyped } from './types';

export interface KeyValueStore {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): Untyped;
  setItem(key: string, value: unknown): void;
  removeItem(key: string): void;
  clear(): void;
}

interface HttpResponse {
  ok: boolean;
  status: number;
  headers: { has(name: string): boolean; get(name: string): string | null };
  body: { getReader(): { read(): Promise<{ value?: Uint8Array }> } } | null;
}

interface HostGlobals {
  console: Record<'debug' | 'log' | 'warn' | 'error', (...data: unknown[]) => void>;
  performance: { now(): number };
  setTimeout(callback: () => void, delay: number): unknown;
  clearTimeout(handle: unknown): void;
  fetch(url: string): Promise<HttpResponse>;
  atob(text: string): string;
  TextDecoder: new () => { decode(bytes: Uint8Array): string };
  URL: new (url: string, base?: string) => { href: string };
  // Node only.
  process?: { getBuiltinModule?(id: 'fs'): { readFileSync(path: string | object): Uint8Array } };
  // Browsers only.
  navigator?: { userAgent?: string; language?: string; maxTouchPoints?: number };
  localStorage?: KeyValueStore;
  open?(url: string): unknown;
}

/** The globals that core uses, typed here because it compiles with neither DOM nor Node types. */
export const host = globalThis as unknown as HostGlobals;
