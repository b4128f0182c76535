// `npm run coverage -- --check` applies this comparison to Copra's own declarations.
import { join } from 'node:path';
import { root } from '../../tools/lib/shell.js';
import { compare } from './compare';
import { findProblems } from './left-out';

describe('the comparison', () => {
  const fixture = (name) => join(root, 'compat/api/fixtures', name);
  const leftOut = (id, reason = 'A reason.') => ({ id, reason, package: 'core' });
  const problemsAbout = (name, entries) =>
    findProblems(comparison, entries)
      .map(({ text }) => text)
      .filter((text) => text.includes(name));
  let comparison, members;
  beforeAll(() => {
    comparison = compare(fixture('cocos.d.ts'), fixture('copra.ts'));
    members = comparison.exports.flatMap((it) => it.members);
  });

  test('finds each kind of incompatible member', () => {
    const instance = `Absent Deprecated Parameter Option Optional Arity Overload Result Generic
      Readonly Protected Internal InBase`.split(/\s+/);
    const others = [
      'Base#wrongInBase',
      'Thing.wrongSide',
      'Thing.Mode.wrongNumber',
      'wrongFunction',
    ];
    expect(new Set(members.filter(({ gap }) => gap).map(({ id }) => id))).toEqual(
      new Set([...instance.map((fault) => `Thing#wrong${fault}`), ...others]),
    );
  });

  test("passes compatible members, and sets aside the engine's and the editor's own", () => {
    expect(
      members
        .filter(({ gap }) => !gap)
        .map(({ id }) => id)
        .sort(),
    ).toEqual([
      'Point#x',
      'Thing#mode',
      'Thing#move',
      'Thing#place',
      'Thing()',
      'Thing.Mode',
      'Thing.Mode.RIGHT',
    ]);
  });

  test('lists the names that are exported, and those that are not', () => {
    expect(comparison.absent).toEqual(['Lacking']);
    expect(comparison.present).toContain('Thing');
    expect(comparison.present).not.toContain('Lacking');
  });

  test('lets an entry for a base class explain its subclasses too', () => {
    expect(problemsAbout('wrongInBase', [])).toEqual(['Base#wrongInBase: absent']);
    expect(problemsAbout('wrongInBase', [leftOut('Base#wrongInBase')])).toEqual([]);
  });

  test('refuses an entry that is stale or has no reason', () => {
    expect(problemsAbout('Thing#move', [leftOut('Thing#move')])).toHaveLength(1);
    expect(problemsAbout('wrongAbsent', [leftOut('Thing#wrongAbsent', '')])).toHaveLength(1);
  });
});
