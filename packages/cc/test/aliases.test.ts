import { readFileSync } from 'node:fs';
import * as cc from 'cc';
import * as aliases from '../src/aliases';

const COCOS_TYPES = '../../../tools/node_modules/@cocos/creator-types/engine/cc.d.ts';

/** Each [old name, present name] that Cocos's declarations export. */
function cocosAliases() {
  const types = readFileSync(new URL(COCOS_TYPES, import.meta.url), 'utf8');
  const renamed = /export \{([^}]*)\} from "cc"/.exec(types)[1].matchAll(/(\w+) as (\w+)/g);
  const ofPhysics = types.matchAll(/export import (\w+) = physics\.(\w+);/g);
  return [
    ...Array.from(renamed, ([, present, old]) => [old, present]),
    ...Array.from(ofPhysics, ([, old, present]) => [old, present]),
  ].filter(([old, present]) => old !== present);
}

test('every class that Copra has is also exported under its old names, and no other is', () => {
  const expected = cocosAliases().filter(([, present]) => present in cc);
  expect(Object.keys(aliases).sort()).toEqual(expected.map(([old]) => old).sort());
  expect(expected.filter(([old, present]) => cc[old] !== cc[present])).toEqual([]);
});
