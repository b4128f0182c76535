// What a game can reach: which assets, and which parts of the engine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cc from '@copra/cc';
import * as internal from '@copra/cc/internal';
import type { AssetLoader, Manifest } from '@copra/cc/internal';
import { findEngineUse } from '@copra/project/internal';
import type { ImportedProject } from '@copra/project';
import type { CompiledScripts, EngineUse } from '@copra/project/internal';
import type { Features } from '../client/game-data';

export interface Reach {
  /** The exports of `cc`. */
  names: string[];
  /** The names of the loaders in `cc/internal`. */
  loaders: string[];
  features: Features;
  use: EngineUse;
}

const exported: Record<string, unknown> = cc;

/** The assets with all that they depend on. */
export function withDependencies({ assets }: Manifest, roots: Iterable<string>): Set<string> {
  const found = new Set([...roots].filter((uuid) => uuid in assets));
  for (const uuid of found)
    for (const next of assets[uuid].dependencies ?? []) if (next in assets) found.add(next);
  return found;
}

export const scenesOf = ({ bundles }: Manifest): string[] =>
  Object.values(bundles).flatMap(({ scenes }) => Object.values(scenes));

/** The assets that a script can load by path. */
export const bundledAssetsOf = ({ bundles }: Manifest): string[] =>
  Object.values(bundles).flatMap(({ paths }) => Object.values(paths).flat());

/** Not a class: it stands for a skybox that is switched on. */
const SKY = 'sky';

function hasSky(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const { __type__, _enabled } = value as Record<string, unknown>;
  return __type__ === 'cc.SkyboxInfo' ? _enabled === true : Object.values(value).some(hasSky);
}

function savedTypesOf({ manifest, folder }: ImportedProject, uuids: Set<string>): Set<string> {
  const types = new Set<string>();
  for (const uuid of uuids) {
    const { data = null, dataFile } = manifest.assets[uuid];
    const text = dataFile ? readFileSync(join(folder, dataFile), 'utf8') : JSON.stringify(data);
    for (const [, type] of text.matchAll(/"((?:cc|sp|dragonBones)\.[\w.]+)"/g)) types.add(type);
    if (text.includes('cc.SkyboxInfo') && hasSky(JSON.parse(text))) types.add(SKY);
  }
  return types;
}

/** The exports that have one of these class names, or such an alias. */
function exportsNamed(classNames: Set<string>): string[] {
  return Object.keys(exported).filter((name) => {
    const value = exported[name];
    if (typeof value !== 'function') return false;
    const ownName = cc.js.getClassName(value);
    return classNames.has(`cc.${name}`) || (ownName.startsWith('cc.') && classNames.has(ownName));
  });
}

/** Whether one of the exports is one of these, or a subclass. */
function reachesAny(names: string[], bases: string[]): boolean {
  const isOf = (value: unknown, base: unknown) =>
    value === base || (typeof base === 'function' && cc.js.isChildClassOf(value, base as never));
  return names.some((name) => bases.some((base) => isOf(exported[name], exported[base])));
}

/** Every build has their code, and the page around a game may use them through the global `cc`. */
const ALWAYS_NAMED = ['director', 'game', 'view', 'find'];
const LOADS_REMOTE = /\b(loadRemote|loadAny)\b|\bloader\.load\(/;
const GESTURES = /\b(TAP|DOUBLE_TAP|LONG_PRESS|PAN|SWIPE|PINCH|ROTATE)\b|[Gg]esture/;
const BODIES_3D = ['RigidBody', 'Collider', 'Constraint', 'ConstantForce', 'CharacterController'];
const BODIES_2D = ['RigidBody2D', 'Collider2D', 'Joint2D'];
const DRAWN_IN_3D = [
  'MeshRenderer',
  'ParticleSystem',
  'Line',
  'Billboard',
  'loadModel',
  'Object3DMount',
  'renderSystem',
];

/**
 * @param named All that the game names.
 * @param made Those of them that it may make an instance of.
 */
function featuresOf({ settings }: Manifest, named: string[], made: string[], sky: boolean) {
  // With no body there is nothing to simulate, so the small back end gives the same results.
  const backend = <Name>(bodies: string[], system: string, chosen: Name) =>
    reachesAny(made, bodies) ? chosen : reachesAny(named, [...bodies, system]) && 'builtin';
  return {
    physics: backend(BODIES_3D, 'PhysicsSystem', settings.physics.backend),
    physics2d: backend(BODIES_2D, 'PhysicsSystem2D', settings.physics.backend2d),
    draws3d: sky || reachesAny(made, DRAWN_IN_3D),
  } as Omit<Features, 'gestures' | 'placeholders'>;
}

function loadersFor(types: Set<string>, loadsRemote: boolean): string[] {
  return Object.entries(internal).flatMap(([name, value]) => {
    if (!name.endsWith('Loader')) return [];
    const { type, extensions } = value as AssetLoader;
    return types.has(type) || (loadsRemote && extensions) ? name : [];
  });
}

export function findReach(project: ImportedProject, scripts: CompiledScripts): Reach {
  const { manifest } = project;
  const assets = withDependencies(manifest, [...scenesOf(manifest), ...bundledAssetsOf(manifest)]);
  const assetTypes = new Set([...assets].map((uuid) => manifest.assets[uuid].type));
  const savedTypes = savedTypesOf(project, assets);
  const use = findEngineUse(scripts);

  const byClassName = exportsNamed(new Set([...savedTypes, ...assetTypes, ...use.strings]));
  const inScripts = use.names.filter(({ name }) => name in exported);
  const keepsAll = use.computed.length > 0;
  const named = keepsAll
    ? Object.keys(exported)
    : [...new Set([...ALWAYS_NAMED, ...byClassName, ...inScripts.map(({ name }) => name)])];
  const made = keepsAll
    ? named
    : [...byClassName, ...inScripts.filter((it) => it.mayCreate).map(({ name }) => name)];

  const mentions = (words: RegExp) =>
    [...scripts.modules, ...scripts.plugins].some(({ code }) => words.test(code));
  return {
    names: named.sort(),
    loaders: loadersFor(assetTypes, mentions(LOADS_REMOTE)),
    features: {
      ...featuresOf(manifest, named, made, savedTypes.has(SKY)),
      gestures: mentions(GESTURES),
      placeholders: [...savedTypes, ...assetTypes].some(internal.hasPlaceholder),
    },
    use,
  };
}
