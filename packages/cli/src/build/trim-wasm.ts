// Empties the functions of a WASM module that only unused exports can reach. No index changes.

const SECTION = { export: 7, element: 9, code: 10 };
/** `call`, `return_call` and `ref.func`: each is followed by a function's index. */
const NAMES_FUNCTION = [0x10, 0x12, 0xd2];
/** A body of three bytes: no locals, `unreachable`, `end`. */
const EMPTY_BODY = Uint8Array.of(3, 0, 0x00, 0x0b);

class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  /** An unsigned LEB128 number. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  /** Bytes that follow their count. */
  sized(): Uint8Array {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  list<T>(read: (cursor: this) => T): T[] {
    return Array.from({ length: this.number() }, () => read(this));
  }
}

function encode(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...encode(value >>> 7)];
}

const withSize = (bytes: Uint8Array) =>
  Buffer.concat([Uint8Array.from(encode(bytes.length)), bytes]);

function readExport(cursor: Cursor) {
  const name = new TextDecoder().decode(cursor.sized());
  return { name, isFunction: cursor.number() === 0, index: cursor.number() };
}

/** The functions of one table segment, which indirect calls may reach. */
function readElement(cursor: Cursor): number[] {
  // The flags, then the offset as `i32.const N end`.
  const [flags] = [cursor.number(), cursor.number(), cursor.number(), cursor.number()];
  if (flags !== 0) throw new Error(`A WASM table segment has the unexpected kind ${flags}.`);
  return cursor.list((it) => it.number());
}

/** @param unused Matches the names of the exports that are never called. */
export function trimWasm(wasm: Uint8Array<ArrayBuffer>, unused: RegExp): Uint8Array {
  const sections: { id: number; content: Uint8Array }[] = [];
  for (const cursor = new Cursor(wasm, 8); cursor.at < wasm.length;)
    sections.push({ id: cursor.number(), content: cursor.sized() });
  const section = (id: number) => sections.find((each) => each.id === id)!;
  const listIn = <T>(id: number, read: (cursor: Cursor) => T) =>
    new Cursor(section(id).content).list(read);

  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  const firstIndex = imports.filter(({ kind }) => kind === 'function').length;
  const bodies = listIn(SECTION.code, (cursor) => cursor.sized());
  const exports = listIn(SECTION.export, readExport);
  const reached = new Set([
    ...listIn(SECTION.element, readElement).flat(),
    ...exports.filter((it) => it.isFunction && !unused.test(it.name)).map(({ index }) => index),
  ]);
  // Instructions are not decoded. A byte that only looks like a call keeps one function too many.
  for (const index of reached) {
    const body = bodies[index - firstIndex] ?? [];
    for (let at = 0; at < body.length; at++)
      if (NAMES_FUNCTION.includes(body[at])) reached.add(new Cursor(body, at + 1).number());
  }

  section(SECTION.code).content = Buffer.concat([
    Uint8Array.from(encode(bodies.length)),
    ...bodies.map((body, at) => (reached.has(firstIndex + at) ? withSize(body) : EMPTY_BODY)),
  ]);
  const parts = sections.flatMap(({ id, content }) => [Uint8Array.of(id), withSize(content)]);
  return Buffer.concat([wasm.subarray(0, 8), ...parts]);
}
