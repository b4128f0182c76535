import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import type { ProjectSettings } from '@copra/core/internal';
import { asArray, asObject, decodeText, parseJson, valueOr } from './files/json';
import type { Fields } from './files/json';
import { isOlderThan } from './files/meta';
import type { ProjectFiles } from './files/project-files';
import type { ScriptSettings } from './imported-project';
import type { Problem } from './importers/importer';
import {
  BUILT_IN_PHYSICS_MATERIAL,
  readPhysicsMaterial,
} from './importers/physics/physics-material';

/** The values of `ResolutionPolicy`. */
const POLICY = { noBorder: 1, showAll: 2, fixedHeight: 3, fixedWidth: 4 };

const ENGINES = [
  ['physics-cannon', 'cannon.js'],
  ['physics-physx', 'physx'],
] as const;

const PROJECT_FILE = 'settings/v2/packages/project.json';

type Size = { width: number; height: number };

/** The files beside `assets/`. Creator saves only the keys that differ from their defaults. */
export class SettingsFiles {
  readonly problems: Problem[] = [];
  readonly #project: Fields;
  readonly #engine: Fields;

  constructor(private readonly root: string) {
    const older = this.#read('settings/v2/packages/project-setting.json');
    const project = this.#read(PROJECT_FILE);
    const general = { ...asObject(older.general), ...asObject(project.general) };
    this.#project = { ...older, ...project, general };
    this.#engine = this.#read('settings/v2/packages/engine.json');
  }

  name(): string {
    return valueOr(this.#read('package.json').name, '') || basename(this.root);
  }

  /** Each uuid that is recorded as the start scene. Some are stale. */
  startScenes(): string[] {
    const saved = [
      this.#read('profiles/v2/packages/builder.json'),
      this.#read('profiles/v2/packages/preview.json'),
      this.#read('settings/v2/packages/preview.json'),
    ];
    const uuids = saved.flatMap((json) => [
      asObject(json.common).startScene,
      ...Object.values(asObject(asObject(json.BuildTaskManager).taskMap))
        .map((task) => asObject(asObject(task).options).startScene)
        .reverse(),
      asObject(json.general).start_scene,
      asObject(json.previewConfig).start_scene,
    ]);
    return [...uuids, this.#project['start-scene']].filter((uuid) => typeof uuid === 'string');
  }

  scripts(): ScriptSettings {
    return {
      useDefineForClassFields: this.#setting('script.useDefineForClassFields', true),
      allowDeclareFields: this.#setting('script.allowDeclareFields', true),
      importMap: this.#setting('script.importMap', '').replace('project://', '') || undefined,
      mounts: { assets: 'assets', ...this.#extensionMounts() },
      customMacros: this.#customMacros(),
    };
  }

  #customMacros(): Record<string, unknown> {
    const macros = asArray(this.#engine.macroCustom).map(asObject);
    return Object.fromEntries(macros.map(({ key, value }) => [valueOr(key, ''), value]));
  }

  /** `canvasSize` counts only if the settings lack a size. */
  game(files: ProjectFiles, canvasSize: Size | undefined): ProjectSettings {
    const engine = this.#engine;
    const included = includedModules(asObject(engine.modules));
    return {
      designResolution: this.#designResolution(canvasSize),
      layers: this.#namedBits('layer', this.#project.layer, 20, ({ value }) =>
        Math.log2(valueOr(value, 0)),
      ),
      macros: {
        ...(this.#hasNewPipeline(included) && { CUSTOM_PIPELINE_NAME: 'Builtin' }),
        ...this.#customMacros(),
        ...asObject(engine.macroConfig),
      },
      physics: this.#physics(files, included),
    };
  }

  /** The saved list of engine modules names the pipeline. Without one, Creator's default counts. */
  #hasNewPipeline(included: unknown[]): boolean {
    const ver = valueOr(asObject(this.#read('package.json').creator).version, '');
    if (ver === '' || included.includes('legacy-pipeline')) return false;
    if (included.length === 0) return !isOlderThan({ ver }, '3.8.6');
    // Before 3.8.4, this module only lets a project write a pipeline of its own.
    return included.includes('custom-pipeline') && !isOlderThan({ ver }, '3.8.4');
  }

  #designResolution(canvasSize: Size | undefined): ProjectSettings['designResolution'] {
    let width = this.#setting('general.designResolution.width', 0);
    let height = this.#setting('general.designResolution.height', 0);
    if (width <= 0 || height <= 0) {
      const fallback = canvasSize ?? { width: 1280, height: 720 };
      if (width <= 0) width = fallback.width;
      if (height <= 0) height = fallback.height;
    }
    const fitWidth = this.#setting('general.designResolution.fitWidth', true);
    const fitHeight = this.#setting('general.designResolution.fitHeight', false);
    const withWidth = fitHeight ? POLICY.showAll : POLICY.fixedWidth;
    const withoutWidth = fitHeight ? POLICY.fixedHeight : POLICY.noBorder;
    return { width, height, policy: fitWidth ? withWidth : withoutWidth };
  }

  #physics(files: ProjectFiles, included: unknown[]): ProjectSettings['physics'] {
    const saved = asObject(this.#project.physics);
    const step = this.#setting('physics.fixedTimeStep', 0);
    const masks = Object.entries(asObject(saved.collisionMatrix)).filter(
      ([index, mask]) => /^\d+$/.test(index) && Number(index) < 32 && Number.isInteger(mask),
    );
    const groups = this.#namedBits('collision group', saved.collisionGroups, 32, ({ index }) =>
      valueOr(index, -1),
    );
    return {
      backend: included.includes('physics-builtin') ? 'builtin' : 'rapier',
      backend2d: included.includes('physics-2d-builtin') ? 'builtin' : 'box2d',
      physicsEngine: ENGINES.find(([module]) => included.includes(module))?.[1] ?? 'bullet',
      gravity: {
        x: this.#setting('physics.gravity.x', 0),
        y: this.#setting('physics.gravity.y', -10),
        z: this.#setting('physics.gravity.z', 0),
      },
      fixedTimeStep: step > 0 ? step : 1 / 60,
      maxSubSteps: this.#setting('physics.maxSubSteps', 1),
      allowSleep: this.#setting('physics.allowSleep', true),
      sleepThreshold: this.#setting('physics.sleepThreshold', 0.1),
      autoSimulation: this.#setting('physics.autoSimulation', true),
      defaultMaterial: physicsMaterial(files, saved.defaultMaterial),
      collisionGroups: groups.map(({ name, bit }) => ({ index: bit, name })),
      collisionMatrix: { 0: 1, ...(Object.fromEntries(masks) as Record<string, number>) },
    };
  }

  /** Reads layers or groups. An entry without a name is unused, and one with a bad bit is reported. */
  #namedBits(kind: string, list: unknown, bits: number, bitOf: (entry: Fields) => number) {
    return asArray(list)
      .map(asObject)
      .map((entry) => ({ name: valueOr(entry.name, ''), bit: bitOf(entry) }))
      .filter(({ name, bit }) => {
        const isValid = Number.isInteger(bit) && bit >= 0 && bit < bits;
        if (name && !isValid)
          this.#report(
            `The ${kind} '${name}' must use one of bits 0 to ${bits - 1}.`,
            'It is left out.',
          );
        return name && isValid;
      });
  }

  #extensionMounts(): Record<string, string> {
    const mounts: Record<string, string> = {};
    const extensions = join(this.root, 'extensions');
    for (const folder of existsSync(extensions) ? readdirSync(extensions).sort() : []) {
      const { name, contributions } = this.#read(`extensions/${folder}/package.json`);
      const { path, enable } = asObject(asObject(asObject(contributions)['asset-db']).mount);
      // A mount with `enable` is off until a setting on the user's machine turns it on.
      if (typeof path !== 'string' || enable !== undefined) continue;
      const mounted = posix.join('extensions', folder, path, '.').replace(/\/$/, '');
      const isInside = mounted.startsWith('extensions/') && existsSync(join(this.root, mounted));
      if (isInside && name !== 'assets') mounts[valueOr(name, folder)] = mounted;
    }
    return mounts;
  }

  /** The value at a path in the project's settings. A value of another type is reported. */
  #setting(path: string, fallback: number): number;
  #setting(path: string, fallback: string): string;
  #setting(path: string, fallback: boolean): boolean;
  #setting(path: string, fallback: unknown): unknown {
    const value = path.split('.').reduce<unknown>((at, key) => asObject(at)[key], this.#project);
    if (value === undefined || value === null) return fallback;
    if (valueOr(value, fallback as number) === value) return value;
    const cause = `${path} must be a ${typeof fallback}, but is ${JSON.stringify(value)}.`;
    this.#report(cause, 'The default is used.');
    return fallback;
  }

  #report(cause: string, effect: string): void {
    this.problems.push({ kind: 'broken', file: PROJECT_FILE, cause, effect, hasStandIn: true });
  }

  #read(file: string): Fields {
    const path = join(this.root, file);
    if (!existsSync(path)) return {};
    try {
      return asObject(parseJson(decodeText(readFileSync(path))));
    } catch (error) {
      const cause = (error as Error).message;
      if (!this.problems.some((problem) => problem.file === file))
        this.problems.push({ kind: 'broken', file, cause, effect: 'Its settings are ignored.' });
      return {};
    }
  }
}

/** The engine modules of the configuration that is in use. */
function includedModules(modules: Fields): unknown[] {
  const config = asObject(modules.configs)[valueOr(modules.globalConfigKey, 'defaultConfig')];
  return asArray(asObject(config).includeModules ?? modules.includeModules);
}

/** The setting is a uuid, or holds the values themselves in early versions. */
function physicsMaterial(
  files: ProjectFiles,
  setting: unknown,
): ProjectSettings['physics']['defaultMaterial'] {
  const file = typeof setting === 'string' ? files.find(setting) : undefined;
  try {
    if (file) return readPhysicsMaterial(file.json());
  } catch {
    // The file's importer reports the cause.
  }
  const material = { ...BUILT_IN_PHYSICS_MATERIAL };
  for (const key of Object.keys(material) as (keyof typeof material)[]) {
    material[key] = valueOr(asObject(setting)[key], material[key]);
  }
  return material;
}
