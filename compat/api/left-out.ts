import { readJson } from '../../tools/lib/shell.js';
import type { Comparison, Export, Member } from './compare';

export const PACKAGES = ['core', 'input', 'physics', 'render', 'ui', 'audio'];

/** One member's entry in `left-out/PACKAGE.json`. It covers the subclasses too. */
export interface LeftOut {
  id: string;
  reason: string;
  package: string;
}

export interface Problem {
  package: string;
  text: string;
}

/** The classes that must keep 95% of Cocos's members, inherited ones included. */
export const HELD_TO_95 = [
  ...['Node', 'Component', 'Vec2', 'Vec3', 'Vec4', 'Quat', 'Mat3', 'Mat4', 'Color', 'Size', 'Rect'],
  ...['EventTarget', 'Event', 'EventTouch', 'EventMouse', 'EventKeyboard', 'EventAcceleration'],
  ...['Touch', 'RigidBody', 'Collider', 'BoxCollider', 'SphereCollider', 'CapsuleCollider'],
  ...['CylinderCollider', 'ConeCollider', 'MeshCollider', 'PlaneCollider'],
];

export function readLeftOut(): LeftOut[] {
  return PACKAGES.flatMap((name) => {
    const idsByReason: Record<string, string[]> = readJson(`compat/api/left-out/${name}.json`);
    return Object.entries(idsByReason).flatMap(([reason, ids]) =>
      ids.map((id) => ({ id, reason, package: name })),
    );
  });
}

export function percentPresent({ members }: Export): number {
  return (100 * members.filter(({ gap }) => !gap).length) / members.length;
}

/** The entry that explains a gap: the member's own, or else that of the nearest base class. */
export function findEntry({ id, inheritedIds }: Member, entries: LeftOut[]): LeftOut | undefined {
  return [id, ...inheritedIds].flatMap((name) => entries.filter((entry) => entry.id === name))[0];
}

/** Gaps that have no entry, and entries that explain no gap. */
export function findProblems({ exports }: Comparison, entries: LeftOut[]): Problem[] {
  const gaps = exports.flatMap((owner) =>
    owner.members.filter(({ gap }) => gap).map((member) => ({ ...member, package: owner.package })),
  );
  const gapIds = new Set(gaps.map(({ id }) => id));
  const used = new Set(gaps.map((gap) => findEntry(gap, entries)));
  return [
    ...gaps
      .filter((gap) => !findEntry(gap, entries) && !gap.inheritedIds.some((id) => gapIds.has(id)))
      .map((gap) => {
        const origin = gap.inheritedIds.length > 0 ? ` (from ${gap.inheritedIds.at(-1)})` : '';
        return { package: gap.package, text: `${gap.id}${origin}: ${gap.gap}` };
      }),
    ...entries
      .filter((entry) => !used.has(entry))
      .map((entry) => ({ ...entry, text: `${entry.id}: listed as left out, but explains no gap` })),
    ...entries
      .filter(({ reason }) => reason.trim() === '')
      .map((entry) => ({ ...entry, text: `${entry.id}: left out for no reason` })),
  ];
}
