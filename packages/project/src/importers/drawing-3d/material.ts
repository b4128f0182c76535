import { asObject, isObject, valueOr } from '../../files/json';
import type { Fields } from '../../files/json';
import { isOlderThan } from '../../files/meta';
import type { ImportContext, Importer, Meta } from '../importer';
import { describeSavedMaterial, materialAsset, savedVector } from './material-asset';
import type { MaterialDescription } from './material-asset';

const SQUARED_COLORS = ['mainColor', 'emissive', 'shadeColor1', 'shadeColor2', 'specular'];

function takeSquareRoots(props: Fields): void {
  for (const name of SQUARED_COLORS) {
    const color = props[name];
    if (!isObject(color) || !('r' in color)) continue;
    const root = (part: unknown): number => Math.floor(255 * Math.sqrt(valueOr(part, 0) / 255));
    props[name] = { ...color, r: root(color.r), g: root(color.g), b: root(color.b) };
  }
}

/** The map once multiplied the colour, and now it replaces the colour. */
function moveEmissiveIntoScale(props: Fields): void {
  const { r, g, b } = asObject(props.emissive);
  const { x, y, z } = asObject(props.emissiveScale);
  const scaled = (scale: unknown, part: unknown) => (valueOr(scale, 1) * valueOr(part, 0)) / 255;
  props.emissiveScale = savedVector(scaled(x, r), scaled(y, g), scaled(z, b));
}

function migrate({ effect, props: passes }: MaterialDescription, meta: Meta): void {
  const isStandard = effect === 'standard';
  if ((!isStandard && effect !== 'toon') || !Array.isArray(passes)) return;
  if (isStandard) passes[0] ??= {};
  for (const props of passes) {
    if (isOlderThan(meta, '1.0.10')) takeSquareRoots(props);
    if (isOlderThan(meta, '1.0.13') && 'normalStrenth' in props) {
      props.normalStrength = props.normalStrenth;
    }
    if (isOlderThan(meta, '1.0.14') && typeof props.occlusion === 'number') {
      props.occlusion = 1 - props.occlusion;
    }
    if (isOlderThan(meta, '1.0.16') && isStandard) {
      props.roughness ??= 0.8;
      props.metallic ??= 0.6;
    }
    if (isOlderThan(meta, '1.0.17') && props.emissiveMap) moveEmissiveIntoScale(props);
  }
}

/** An effect that the project lacks is most likely one of Cocos's rarer built-in ones. */
function replaceUnknownEffect(description: MaterialDescription, context: ImportContext): void {
  const { effect } = description;
  if (typeof effect === 'string' || context.find(effect.__uuid__)) return;
  const names = JSON.stringify(description.props);
  description.effect = /"(roughness|metallic|normalMap)"/.test(names) ? 'standard' : 'unlit';
  description.technique = Math.min(description.technique ?? 0, 1);
  context.report({
    kind: 'unsupported',
    cause: `Its effect ${effect.__uuid__} is neither in the project nor a built-in one that Copra has.`,
    effect: `The material is drawn with builtin-${description.effect}.`,
  });
}

export const materialImporter: Importer = {
  names: ['material'],
  extensions: ['.mtl'],
  // The materials of an OBJ model have the same ending.
  accepts: (file) => /^\s*[{[]/.test(file.text()),
  import(file, context) {
    const saved = asObject([file.json()].flat()[0]);
    if (saved.__type__ !== 'cc.Material') throw new Error('The file holds no cc.Material.');
    const description = describeSavedMaterial(saved);
    migrate(description, file.meta);
    replaceUnknownEffect(description, context);
    return [materialAsset({ uuid: file.meta.uuid, name: file.name }, description)];
  },
};
