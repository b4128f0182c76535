import type { Pixels } from './pixels';

const RGB = 3;
const HEADER_BYTES = 26;

/** Expands the runs of PackBits. */
function unpack(packed: Uint8Array, length: number): Uint8Array {
  const out = new Uint8Array(length);
  for (let from = 0, to = 0; from < packed.length && to < length;) {
    const mark = packed[from++];
    if (mark < 128) {
      out.set(packed.subarray(from, from + Math.min(mark + 1, length - to)), to);
      from += mark + 1;
      to += mark + 1;
    } else if (mark > 128) {
      out.fill(packed[from++], to, (to += 257 - mark));
    }
  }
  return out;
}

/** The flat picture that Photoshop saves after the layers. Undefined unless it is 8-bit RGB. */
export function decodePsd(bytes: Uint8Array): Pixels | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [channels, height, width] = [view.getUint16(12), view.getUint32(14), view.getUint32(18)];
  if (view.getUint16(22) !== 8 || view.getUint16(24) !== RGB) return undefined;
  const after = (section: number): number => section + 4 + view.getUint32(section);
  const layers = after(after(HEADER_BYTES));
  // Otherwise a fourth channel is a selection.
  const hasAlpha = channels > 3 && view.getUint32(layers) > 6 && view.getInt16(layers + 8) < 0;
  const start = after(layers) + 2;
  const size = width * height;
  const planes = view.getUint16(start - 2)
    ? unpack(bytes.subarray(start + 2 * channels * height), size * Math.min(channels, 4))
    : bytes.subarray(start);

  const data = new Uint8ClampedArray(size * 4);
  for (let i = 0; i < size; i++) {
    const alpha = (data[i * 4 + 3] = hasAlpha ? planes[3 * size + i] : 255);
    // The colours were blended with white.
    for (let c = 0; c < 3; c++)
      data[i * 4 + c] = ((planes[c * size + i] + alpha - 255) * 255) / alpha;
  }
  return { width, height, data: new Uint8Array(data.buffer) };
}
