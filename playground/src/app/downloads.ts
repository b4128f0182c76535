import support from '../sandbox/repeatable.ts?raw';
import { compiler } from './compiler';
import type { Recording } from './recordings';
import { messageOf } from './site';
import * as state from './state';

function download(extension: string, text: string): void {
  const { kind, id, title } = state.original.value!;
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['script'];
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = (kind === 'example' ? id.replace(/^\d+-/, '') : words.join('-')) + extension;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const downloadScript = (): void => download('.ts', state.source.value);

export async function downloadTest({ take, source }: Recording): Promise<void> {
  const { title } = state.original.value!;
  try {
    download('.test.ts', await compiler.ask('writeJestTest', { title, source, take, support }));
  } catch (error) {
    state.notify(messageOf(error));
  }
}
