import fbxParser from 'fbx-parser';
import type { FBXNode } from 'fbx-parser';
import { decodeText } from '../../../files/json';

export type FbxRecord = FBXNode;

export const childOf = (record: FbxRecord | undefined, name: string): FbxRecord | undefined =>
  record?.nodes.find((child) => child.name === name);

export function numbersOf(record: FbxRecord | undefined, name: string): number[] {
  const values = childOf(record, name)?.props[0];
  return Array.isArray(values) ? (values as number[]) : [];
}

/** The parser gives one character for each byte. */
const decode = (text: unknown = ''): string => Buffer.from(String(text), 'latin1').toString();

export const textOf = (record: FbxRecord | undefined, name: string): string =>
  decode(childOf(record, name)?.props[0]);

type Properties = Map<string, unknown[]>;

function propertiesOf(record: FbxRecord | undefined): Properties {
  const list = childOf(record, 'Properties70')?.nodes ?? [];
  return new Map(list.map(({ props }) => [props[0] as string, props.slice(4)]));
}

/** A node, a geometry, a material, a curve or any other object of the file. */
export class FbxObject {
  readonly name: string;
  /** Such as `Model` or `Deformer`. */
  readonly type: string;
  /** Such as `Mesh` or `Skin`. */
  readonly kind: string;
  /** What is connected to this object or to one of its properties, in the file's order. */
  readonly inputs: { object: FbxObject; property?: string }[] = [];
  private readonly properties: Properties;

  constructor(
    readonly record: FbxRecord,
    private readonly defaults?: Properties,
  ) {
    this.name = decode(record.props[1]).replace(/^\w*::/, '');
    this.type = record.name;
    this.kind = decode(record.props[2]);
    this.properties = propertiesOf(record);
  }

  /** The connected objects of a type. With `property`, those that are connected to that property. */
  all(type: string, property?: string): FbxObject[] {
    const inputs = this.inputs.filter(
      (each) => each.object.type === type && each.property === property,
    );
    return [...new Set(inputs.map(({ object }) => object))];
  }

  number(name: string, fallback: number): number {
    return Number(this.valuesOf(name)?.[0] ?? fallback);
  }

  vector(name: string, fallback = 0): number[] {
    const values = this.valuesOf(name);
    return [0, 1, 2].map((axis) => Number(values?.[axis] ?? fallback));
  }

  private valuesOf(name: string): unknown[] | undefined {
    return this.properties.get(name) ?? this.defaults?.get(name);
  }
}

export interface FbxFile {
  root: FbxObject;
  objects: FbxObject[];
  settings: FbxObject;
  isFromBlender: boolean;
}

/**
 * Rewrites what the text parser cannot read: commas in strings, numbers such as `1e-05`, unknown
 * letters, and lines that start with a comma.
 */
function tidyText(text: string): string {
  return text
    .replace(/"[^"\n]*"|(?<![\w.])(-?\d+)(e[-+]?\d+)/gi, (all, digits?: string, power?: string) =>
      digits ? `${digits}.0${power}` : all.replaceAll(',', '_'),
    )
    .replace(/^(\s*Shading:).*/gm, '$1 T')
    .replace(/\s*\n\s*,/g, ',')
    .replace(/,[ \t\r]+$/gm, ',');
}

function parse(bytes: Uint8Array): FbxRecord[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isBinary = buffer.toString('latin1', 0, 18) === 'Kaydara FBX Binary';
  const text = isBinary ? '' : Buffer.from(decodeText(bytes)).toString('latin1');
  if (!isBinary && !text.includes('FBXHeaderExtension')) throw new Error('it is not an FBX file');
  const version = isBinary
    ? buffer.length > 27 && buffer.readUInt32LE(23)
    : /FBXVersion: *(\d+)/.exec(text)?.[1];
  if (version && Number(version) < 7000) {
    const message = `it is FBX ${Number(version) / 1000}. Export it as FBX 7 (2011 or later)`;
    throw Object.assign(new Error(message), { isUnsupported: true });
  }
  try {
    return isBinary ? fbxParser.parseBinary(bytes) : fbxParser.parseText(tidyText(text));
  } catch (cause) {
    throw new Error('the file is damaged or cut short', { cause });
  }
}

export function openFbx(bytes: Uint8Array): FbxFile {
  const top: FbxRecord = { name: '', props: [], nodes: parse(bytes) };
  const connections = childOf(top, 'Connections');
  if (!connections) throw new Error('the file is damaged or cut short');
  const templates = new Map(
    childOf(top, 'Definitions')?.nodes.map((type) => [
      type.props[0],
      propertiesOf(childOf(type, 'PropertyTemplate')),
    ]),
  );
  const byId = new Map<unknown, FbxObject>(
    childOf(top, 'Objects')?.nodes.map((record) => [
      record.props[0],
      new FbxObject(record, templates.get(record.name)),
    ]),
  );
  const objects = [...byId.values()];
  const root = new FbxObject({ name: 'Model', props: [0, 'RootNode'], nodes: [] });
  byId.set(0, root);
  for (const { props } of connections.nodes) {
    const object = byId.get(props[1]);
    if (object)
      byId.get(props[2])?.inputs.push({ object, property: props[3] as string | undefined });
  }
  return {
    root,
    objects,
    settings: new FbxObject(childOf(top, 'GlobalSettings') ?? top),
    isFromBlender: /blender/i.test(textOf(childOf(top, 'FBXHeaderExtension'), 'Creator')),
  };
}
