import { LIMITS } from '../../limits';
import { decodePsd } from './psd';

/** RGBA bytes, row by row from the top left. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface PictureFormat {
  /** The usual extension, without the dot. */
  type: string;
  width: number;
  height: number;
}

/** Reads the file's header, since a file's extension can be wrong. */
export async function formatOf(bytes: Uint8Array): Promise<PictureFormat> {
  const { imageMeta } = await import('image-meta');
  let format;
  try {
    format = imageMeta(bytes);
  } catch {
    throw new Error(`The file is ${bytes.length > 0 ? 'damaged or is not a picture' : 'empty'}.`);
  }
  const { type = '', width = 0, height = 0 } = format;
  if (width > LIMITS.pictureSide || height > LIMITS.pictureSide) {
    const limit = LIMITS.pictureSide;
    throw new Error(`The picture is ${width} x ${height}, and the limit is ${limit} x ${limit}.`);
  }
  if (
    type === 'png' &&
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).lastIndexOf('IEND') < 0
  ) {
    throw new Error('The picture is cut off.');
  }
  return { type, width, height };
}

async function decodeTiff(bytes: Uint8Array): Promise<Pixels> {
  const { default: tiff } = await import('utif2');
  const { buffer } = new Uint8Array(bytes);
  const [page] = tiff.decode(buffer);
  tiff.decodeImage(buffer, page);
  return { width: page.width, height: page.height, data: tiff.toRGBA8(page) };
}

/** Undefined for a format that only browsers can decode, or that nothing here can. */
export async function decodePixels(bytes: Uint8Array, type: string): Promise<Pixels | undefined> {
  if (type === 'png') return (await import('pngjs')).PNG.sync.read(Buffer.from(bytes));
  if (type === 'jpg') return (await import('jpeg-js')).default.decode(bytes, { useTArray: true });
  if (type === 'tiff') return decodeTiff(bytes);
  if (type === 'psd') return decodePsd(bytes);
  if (type !== 'tga') return undefined;
  const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
  return new TGALoader().parse(new Uint8Array(bytes).buffer) as Pixels;
}

export async function encodePng({ width, height, data }: Pixels): Promise<Uint8Array> {
  const { PNG } = await import('pngjs');
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data: Buffer.from(data) }));
}

export function flipRows({ width, height, data }: Pixels): void {
  const original = new Uint8Array(data);
  const row = width * 4;
  for (let y = 0; y < height; y++) {
    data.set(original.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  }
}

export function invertGreen({ data }: Pixels): void {
  for (let i = 1; i < data.length; i += 4) data[i] = 255 - data[i];
}

/**
 * Gives each clear pixel the mean colour of the visible pixels around it, so that filtering mixes no
 * other colour into an edge.
 *
 * @returns Whether any pixel has changed.
 */
export function spreadEdgeColors({ width, height, data }: Pixels): boolean {
  let changed = false;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = (y * width + x) * 4;
      if (data[at + 3] > 0) continue;
      let red = 0,
        green = 0,
        blue = 0,
        weight = 0;
      for (let row = Math.max(0, y - 1); row <= Math.min(y + 1, height - 1); row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(x + 1, width - 1); column++) {
          const from = (row * width + column) * 4;
          const alpha = data[from + 3];
          red += data[from] * alpha;
          green += data[from + 1] * alpha;
          blue += data[from + 2] * alpha;
          weight += alpha;
        }
      }
      if (weight === 0) continue;
      data.set(
        [red, green, blue].map((sum) => Math.round(sum / weight)),
        at,
      );
      changed = true;
    }
  }
  return changed;
}

/** The fields of a frame's `.meta` for the box of the pixels whose alpha reaches `threshold`. */
export function trimOf({ width, height, data }: Pixels, threshold: number): Record<string, number> {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[(y * width + x) * 4 + 3] < threshold) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  if (right === 0) [left, top, right, bottom] = [0, 0, width, height];
  return {
    trimX: left,
    trimY: top,
    width: right - left,
    height: bottom - top,
    offsetX: (left + right - width) / 2,
    offsetY: (height - top - bottom) / 2,
  };
}
