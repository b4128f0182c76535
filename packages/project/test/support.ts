import { parse } from 'node:path';
import { jest } from '@jest/globals';
import { assetManager, director, instantiate, Scene } from 'cc';
import type { Asset, Node, Prefab, SceneAsset, Vec3 } from 'cc';
import { createTestGame } from 'cc/testing';
import type { TestGame } from 'cc/testing';
import { importProject } from '@copra/project';
import { uuidOf, writeProject } from '../../../tools/fixtures';

type Files = Parameters<typeof writeProject>[0];

let host: TestGame | undefined;
afterEach(() => {
  jest.restoreAllMocks();
  host?.end();
});

export function silenceWarnings(): void {
  for (const level of ['warn', 'error'] as const)
    jest.spyOn(console, level).mockImplementation(() => {});
}

/** Starts a game of a project's folder, or of these files, with no scene. */
export async function open(project: Files | string): Promise<TestGame> {
  const folder = typeof project === 'string' ? project : writeProject(project);
  return (host = await createTestGame({ project: folder, scene: false }));
}

export const loadUuid = <T extends Asset = any>(uuid: string) =>
  new Promise<T>((resolve, reject) =>
    assetManager.loadAny(uuid, (error, asset) => (error ? reject(error) : resolve(asset))),
  );

export const load = <T extends Asset = any>(path: string, subAsset?: string) =>
  loadUuid<T>(uuidOf(path, subAsset));

export const loadScene = async (path: string) => (await load<SceneAsset>(path)).scene!;

/** Each problem as `file (where): cause`. */
export async function problemsOf(files: Files): Promise<string[]> {
  const { problems } = await importProject(writeProject(files));
  return problems.map(({ file, where, cause }) => `${file}${where ? ` (${where})` : ''}: ${cause}`);
}

/** Runs a scene that holds an instance of a model's prefab. */
export async function placeModel(path: string): Promise<Node> {
  const root = instantiate(await load<Prefab>(path, `${parse(path).name}.prefab`));
  const scene = new Scene('models');
  scene.addChild(root);
  director.runSceneImmediate(scene);
  return root;
}

/** Numbers, or the parts of a vector, rounded to four places. */
export function rounded(values: Iterable<number> | Vec3): number[] {
  const list = Symbol.iterator in values ? [...values] : [values.x, values.y, values.z];
  return list.map((value) => Math.round(value * 1e4) / 1e4 + 0);
}
