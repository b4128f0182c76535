/** The glyph of a character, from a `cmap` subtable of format 4 or 12. 0 if the font has none. */
function glyphIn(data: DataView, table: number, codePoint: number): number {
  if (data.getUint16(table) === 12) {
    const end = table + 16 + 12 * data.getUint32(table + 12);
    for (let group = table + 16; group < end; group += 12) {
      const offset = codePoint - data.getUint32(group);
      if (offset < 0) return 0;
      if (codePoint <= data.getUint32(group + 4)) return data.getUint32(group + 8) + offset;
    }
    return 0;
  }
  // Four parallel arrays: last characters, first characters, glyph deltas and range offsets.
  const stride = data.getUint16(table + 6);
  for (let at = table + 14; at < table + 14 + stride; at += 2) {
    if (codePoint > data.getUint16(at)) continue;
    const offset = codePoint - data.getUint16(at + stride + 2);
    if (offset < 0) return 0;
    const rangeAt = at + 3 * stride + 2;
    const range = data.getUint16(rangeAt);
    const glyph = range === 0 ? codePoint : data.getUint16(rangeAt + range + 2 * offset);
    return glyph && (glyph + data.getUint16(at + 2 * stride + 2)) & 0xffff;
  }
  return 0;
}

/**
 * Reads how far each character of a TrueType or OpenType font advances, as a share of the font's
 * size. Kerning is left out.
 *
 * @throws If the bytes are no such font.
 */
export function readAdvances(bytes: Uint8Array): (codePoint: number) => number | undefined {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const tableOf = (tag: string): number => {
    for (let i = 0, at = 12; i < data.getUint16(4) && at + 16 <= bytes.length; i++, at += 16) {
      if (String.fromCharCode(...bytes.subarray(at, at + 4)) !== tag) continue;
      if (data.getUint32(at + 8) + data.getUint32(at + 12) > bytes.length) break;
      return data.getUint32(at + 8);
    }
    throw new Error(`It has no whole ${tag} table.`);
  };
  const unitsPerEm = data.getUint16(tableOf('head') + 18);
  const lastMetric = data.getUint16(tableOf('hhea') + 34) - 1;
  const metrics = tableOf('hmtx');
  const cmap = tableOf('cmap');
  const subtables = Array.from(
    { length: data.getUint16(cmap + 2) },
    (_, i) => cmap + data.getUint32(cmap + 8 + 8 * i),
  );
  const subtable =
    subtables.find((at) => data.getUint16(at) === 12) ??
    subtables.find((at) => data.getUint16(at) === 4);
  const known = new Map<number, number | undefined>();
  return (codePoint) => {
    if (subtable !== undefined && !known.has(codePoint)) {
      const glyph = glyphIn(data, subtable, codePoint);
      const at = metrics + 4 * Math.min(glyph, lastMetric);
      known.set(codePoint, glyph === 0 ? undefined : data.getUint16(at) / unitsPerEm);
    }
    return known.get(codePoint);
  };
}
