import { LoaderUtils } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { describeUrl, readUrl } from '@copra/core/internal';
import type { ProgressListener } from '@copra/core/internal';
import type { GltfDocument } from './schema';

const UNSUPPORTED = /draco|meshopt|basisu|avif/;

function checkHeader(bytes: Uint8Array): void {
  const head = new TextDecoder().decode(bytes.subarray(0, 1024));
  if (head.startsWith('glTF')) {
    const length = bytes.length < 12 ? Infinity : new DataView(bytes.buffer).getUint32(8, true);
    if (length > bytes.length) throw new Error('the file is cut short');
  } else if (!head.trimStart().startsWith('{')) throw new Error('it is not a glTF or GLB file');
}

/** The files of one model, with one count of progress for all of them. */
export class ModelFiles {
  private readonly counts: { loaded: number; total: number }[] = [];

  constructor(
    private readonly url: string,
    private readonly onProgress?: ProgressListener,
  ) {}

  /** Has three's loader open the model, which then gives its accessors and buffer views on demand. */
  async open(): Promise<GLTFParser> {
    const [{ GLTFLoader }, bytes] = await Promise.all([
      import('three/addons/loaders/GLTFLoader.js'),
      this.read(this.url),
    ]);
    checkHeader(bytes);
    let opened!: GLTFParser;
    let original!: GltfDocument;
    const loader = new GLTFLoader().register((parser) => {
      opened = parser;
      original = { ...(parser.json as GltfDocument) };
      const needed = original.extensionsRequired?.find((name) => UNSUPPORTED.test(name));
      if (needed) throw new Error(`it needs ${needed}. Export it without compression`);
      // Without these the loader builds no objects of its own, and so needs no DOM.
      Object.assign(parser.json as object, {
        scenes: [],
        animations: [],
        cameras: [],
        extensionsUsed: [],
      });
      const loadEmbedded = parser.loadBuffer.bind(parser);
      parser.loadBuffer = async (index) => {
        const uri = original.buffers?.[index]?.uri;
        return uri === undefined ? loadEmbedded(index) : (await this.readLinked(uri)).buffer;
      };
      return { name: 'copra' };
    });
    await loader.parseAsync(bytes.buffer, '');
    opened.json = original;
    return opened;
  }

  /** Reads a file that the model refers to. */
  async readLinked(uri: string): Promise<Uint8Array<ArrayBuffer>> {
    const folder = LoaderUtils.extractUrlBase(this.url.replace(/[?#].*/, ''));
    const isPath = !/^[a-z]{2,}:/i.test(this.url) && typeof document === 'undefined';
    const url = LoaderUtils.resolveURL(isPath ? decodeURI(uri) : uri, folder);
    try {
      return await (uri.startsWith('data:') ? readUrl(uri) : this.read(url));
    } catch (cause) {
      throw new Error(`${describeUrl(url)}: ${(cause as Error).message}`, { cause });
    }
  }

  private read(url: string): Promise<Uint8Array<ArrayBuffer>> {
    const { counts } = this;
    const index = counts.length;
    counts.push({ loaded: 0, total: 0 });
    const sum = (name: 'loaded' | 'total'): number =>
      counts.reduce((all, each) => all + each[name], 0);
    return readUrl(url, (loaded, total) => {
      counts[index] = { loaded, total };
      const known = counts.every((each) => each.total >= each.loaded);
      this.onProgress?.(sum('loaded'), known ? sum('total') : 0);
    });
  }
}
