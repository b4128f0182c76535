import { posix } from 'node:path';
import type { ImportedAsset, Importer, ImportSupport, SourceFile } from '../importer';

const MOST_INLINE_BYTES = 1024;

/** The text stays a string, so that a user's JSON is never searched for references. */
function textAsset(file: SourceFile, type: string, text: string, extension: string): ImportedAsset {
  const bytes = Buffer.from(text);
  const content =
    bytes.length > MOST_INLINE_BYTES ? { file: { bytes, extension } } : { data: { text } };
  return { uuid: file.meta.uuid, type, name: file.name, ...content };
}

function binaryAsset(file: SourceFile, type: string): ImportedAsset {
  const content = { bytes: file.bytes(), extension: posix.extname(file.path) };
  return { uuid: file.meta.uuid, type, name: file.name, file: content };
}

/** Creator also takes comments, trailing commas and the rest of JSON5. */
async function readJson(file: SourceFile): Promise<unknown> {
  try {
    return file.json();
  } catch (error) {
    // A merge conflict and a file that is cut off have their own messages.
    if (!String(error).includes('not valid JSON')) throw error;
  }
  const { default: json5 } = await import('json5');
  try {
    return json5.parse(file.text());
  } catch (cause) {
    const { message, lineNumber } = cause as Error & { lineNumber: number };
    const reason = message.replace(/^JSON5: | at \d+:\d+$/g, '');
    throw new Error(`The file is not valid JSON at line ${lineNumber}: ${reason}.`, { cause });
  }
}

const jsonImporter: Importer = {
  names: ['json'],
  extensions: ['.json'],
  async import(file) {
    return [textAsset(file, 'cc.JsonAsset', JSON.stringify(await readJson(file)), '.json')];
  },
};

const textImporter: Importer = {
  names: ['text'],
  extensions: '.txt .html .htm .xml .css .less .scss .yaml .yml .ini .csv .proto .md'.split(' '),
  import: (file) => [textAsset(file, 'cc.TextAsset', file.text(), '.txt')],
};

const bufferImporter: Importer = {
  names: ['buffer'],
  extensions: ['.bin'],
  import: (file) => [binaryAsset(file, 'cc.BufferAsset')],
};

/** For a file that Creator does not know either. */
export const otherFileImporter: Importer = {
  names: ['*', 'unknown'],
  extensions: [],
  import: (file) => [binaryAsset(file, 'cc.Asset')],
};

export const dataSupport: ImportSupport = {
  importers: [jsonImporter, textImporter, bufferImporter, otherFileImporter],
};
