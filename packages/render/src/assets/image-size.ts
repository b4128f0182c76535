type Size = [width: number, height: number];

function jpegSize(view: DataView): Size {
  for (let at = 2; ; at += 2 + view.getUint16(at + 2)) {
    while (view.getUint8(at + 1) === 0xff) at++;
    const marker = view.getUint8(at + 1);
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
}

function webpSize(view: DataView, kind: string): Size {
  const bits = (at: number, shift: number, count: number): number =>
    (view.getUint32(at, true) >>> shift) & ((1 << count) - 1);
  if (kind === 'L') return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  if (kind === 'X') return [bits(24, 0, 24) + 1, bits(26, 8, 24) + 1];
  return [bits(26, 0, 14), bits(26, 16, 14)];
}

function svgSize(tag: string): Size {
  const length = (name: string): string | undefined =>
    new RegExp(`\\s${name}=["']([\\d.]+)(px)?["']`).exec(tag)?.[1];
  // Browsers give this size to an image that states none.
  return [Math.round(Number(length('width') ?? 300)), Math.round(Number(length('height') ?? 150))];
}

function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 4096));
}

/** The opening tag, if the file is an SVG image. */
export function svgTagOf(bytes: Uint8Array): string | undefined {
  const head = headOf(bytes);
  const isMarkup = /^(\xef\xbb\xbf)?\s*</.test(head);
  return isMarkup && !/<html/i.test(head) ? /<svg[^>]*/.exec(head)?.[0] : undefined;
}

/** Reads the size from the header of a PNG, JPEG, GIF, WebP or SVG file, without decoding it. */
export function imageSizeOf(bytes: Uint8Array): Size {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const head = headOf(bytes);
  try {
    if (head.startsWith('\x89PNG')) return [view.getUint32(16), view.getUint32(20)];
    if (head.startsWith('GIF8')) return [view.getUint16(6, true), view.getUint16(8, true)];
    if (head.startsWith('\xff\xd8')) return jpegSize(view);
    if (head.startsWith('WEBPVP8', 8)) return webpSize(view, head[15]);
  } catch {
    throw new Error('the file is cut short');
  }
  const svg = svgTagOf(bytes);
  if (svg) return svgSize(svg);
  throw new Error('the file is not a PNG, JPEG, GIF, WebP or SVG image');
}
