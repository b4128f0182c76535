import { decodeText } from '@copra/core/internal';
import type { ImageSource } from './image-asset';

function isSvg(bytes: Uint8Array): boolean {
  const head = decodeText(bytes.subarray(0, 4096));
  return /^\s*</.test(head) && head.includes('<svg') && !/<html/i.test(head);
}

async function decode(bytes: Uint8Array): Promise<ImageSource> {
  // Browsers know every format but SVG by its content.
  const type = isSvg(bytes) ? 'image/svg+xml' : '';
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  try {
    // `image.decode()` fails for good pictures when many large ones are decoded at once.
    await new Promise((loaded, failed) =>
      Object.assign(image, { onload: loaded, onerror: failed }),
    );
    return image;
  } catch {
    throw new Error('the file is damaged, or not an image');
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

async function measure(bytes: Uint8Array): Promise<ImageSource> {
  const { imageMeta } = await import('image-meta');
  try {
    const { width, height, orientation = 1 } = imageMeta(bytes);
    // A browser applies a photo's EXIF orientation, and from 5 on that swaps the sides.
    const size = orientation >= 5 ? { width: height, height: width } : { width, height };
    if (size.width && size.height) return { _data: null, width: size.width, height: size.height };
  } catch {
    // Browsers give this size to an SVG image that states none.
    if (isSvg(bytes)) return { _data: null, width: 300, height: 150 };
  }
  throw new Error('the file is damaged, or not an image');
}

/** Decodes an image file. Headless, the result has the image's size but no pixels. */
export function decodeImage(bytes: Uint8Array): Promise<ImageSource> {
  return typeof createImageBitmap === 'function' ? decode(bytes) : measure(bytes);
}
