// Recordings are kept in IndexedDB: one long recording would fill the storage that holds the scripts.
import { computed, signal } from '@preact/signals';
import * as v from 'valibot';
import { Take } from '../protocol';
import { newId } from './library';
import { original } from './state';

const Recording = v.object({
  id: v.string(),
  scriptId: v.string(),
  /** The code that it was recorded with. */
  source: v.string(),
  take: Take,
});
export type Recording = v.InferOutput<typeof Recording>;

const TABLE = 'recordings';

const loaded = signal<ReadonlyMap<string, Recording>>(new Map());
/** The ids of those that are still being written, and of those that the browser refused. */
export const writing = signal<readonly string[]>([]);
export const refused = signal<readonly string[]>([]);
export const chosenId = signal('');

/** Those of the open script, the oldest first. */
export const recordings = computed(() =>
  [...loaded.value.values()]
    .filter(({ scriptId }) => scriptId === original.value?.id)
    .sort((a, b) => (a.id < b.id ? -1 : 1)),
);
export const chosen = computed(
  () => recordings.value.find(({ id }) => id === chosenId.value) ?? recordings.value.at(-1),
);

async function transact<T>(
  mode: IDBTransactionMode,
  act: (table: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const opening = indexedDB.open('copra-playground');
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(TABLE, { keyPath: 'id' }).createIndex('scriptId', 'scriptId');
  await new Promise((resolve, reject) =>
    Object.assign(opening, { onsuccess: resolve, onerror: reject }),
  );
  const transaction = opening.result.transaction(TABLE, mode);
  const request = act(transaction.objectStore(TABLE));
  opening.result.close();
  await new Promise((resolve, reject) =>
    Object.assign(transaction, { oncomplete: resolve, onabort: reject }),
  );
  return request.result;
}

function show(list: Recording[]): void {
  loaded.value = new Map([...loaded.value, ...list.map((it) => [it.id, it] as const)]);
}

export async function loadRecordings(scriptId: string): Promise<void> {
  const found = await transact('readonly', (table) =>
    table.index('scriptId').getAll(scriptId),
  ).catch(() => []);
  show(found.filter((each) => v.is(Recording, each)));
}

export async function addRecording(fields: Omit<Recording, 'id'>): Promise<void> {
  const id = (chosenId.value = newId());
  show([{ id, ...fields }]);
  writing.value = [...writing.value, id];
  await transact('readwrite', (table) => table.put({ id, ...fields })).catch(
    () => (refused.value = [...refused.value, id]),
  );
  writing.value = writing.value.filter((each) => each !== id);
}

export function deleteRecording({ id }: Recording): void {
  loaded.value = new Map([...loaded.value].filter(([each]) => each !== id));
  refused.value = refused.value.filter((each) => each !== id);
  // Where storage is blocked, there is nothing to delete.
  transact('readwrite', (table) => table.delete(id)).catch(() => {});
}
