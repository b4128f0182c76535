import type { ImageSource } from '../image-asset';
import { imageSizeOf, svgTagOf } from '../image-size';

export const canDecodeImages = () => typeof createImageBitmap === 'function';

/** Decodes an image file. Headless, the result has the image's size and no pixels. */
export async function decodeImage(bytes: Uint8Array): Promise<ImageSource> {
  if (!canDecodeImages()) {
    const [width, height] = imageSizeOf(bytes);
    return { _data: null, width, height };
  }
  // Browsers know every format but SVG by its content.
  const type = svgTagOf(bytes) ? 'image/svg+xml' : '';
  const image = new Image();
  try {
    // `decode()` would reject whole images when many large ones are decoded at once.
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error('the file is damaged, or not an image'));
      image.src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
    });
    return image;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
