import { LIMITS } from '../../limits';
import type { ImportContext } from '../importer';
import { compact } from './compact';
import { InstanceExpander } from './instances';
import type { Template } from './instances';
import { migrate } from './migrations';
import { readSaved } from './read-saved';
import type { ReportFault, RootType, SavedFile } from './read-saved';
import type { Item } from './saved-objects';

const EMPTY_INSTANCE = 'The instance is an empty node.';

/** Reads one scene or prefab, with the prefabs that it contains. Each of those is read once. */
export class TreeReader {
  readonly #templates = new Map<unknown, Template>();
  /** The uuids of the files that are being read, the outermost first. */
  readonly #open: string[] = [];

  constructor(private readonly context: ImportContext) {}

  /** The file's objects with its instances expanded, and with the root first. */
  async read(file: SavedFile, rootType: RootType): Promise<Item[]> {
    const faults: Parameters<ReportFault>[] = [];
    const report: ReportFault = (...fault) => faults.push(fault);
    const saved = readSaved(file, rootType, report);
    migrate(saved, file.ver);

    this.#open.push(file.uuid);
    const templates = new Map<unknown, Template>();
    try {
      for (const item of saved.items) {
        const info = saved.resolve(item._prefab);
        const uuid = info?.instance && saved.resolve(info.asset)?.__uuid__;
        if (typeof uuid === 'string') templates.set(uuid, await this.#templateOf(uuid));
      }
    } finally {
      this.#open.pop();
    }
    const templateOf = (uuid: unknown) =>
      templates.get(uuid) ?? { cause: 'The instance names no prefab.' };
    const expander = new InstanceExpander(saved, templateOf, report);
    expander.expandAll();
    const items = compact(saved, report);

    // The faults of an inner prefab are reported when its own file is imported.
    if (this.#open.length > 0) return items;
    const placeOf = (node?: number) => (node && expander.tree.pathOf(node)) || undefined;
    for (const [cause, effect, node] of faults) {
      this.context.report({ kind: 'broken', where: placeOf(node), cause, effect });
    }
    for (const { node, ...fault } of expander.failures) {
      this.context.report({
        kind: 'broken',
        where: placeOf(node),
        ...fault,
        effect: EMPTY_INSTANCE,
      });
    }
    return items;
  }

  async #templateOf(uuid: string): Promise<Template> {
    if (this.#open.includes(uuid)) {
      const cycle = [...this.#open.slice(this.#open.indexOf(uuid)), uuid];
      const files = cycle.map((each) => this.context.find(each)?.path).join(' > ');
      const cause = `A prefab contains itself: ${files}.`;
      if (this.#open.length > 1 && this.#open[0] === uuid) {
        this.context.report({
          kind: 'broken',
          cause,
          effect: 'The inner instance is an empty node.',
        });
      }
      return { cause };
    }
    if (!this.#templates.has(uuid)) this.#templates.set(uuid, await this.#readPrefab(uuid));
    return this.#templates.get(uuid)!;
  }

  async #readPrefab(uuid: string): Promise<Template> {
    if (this.#open.length > LIMITS.prefabDepth) {
      throw new NestingError(
        `Prefabs are nested more than ${LIMITS.prefabDepth} deep, which is the limit.`,
      );
    }
    const file = this.context.find(uuid);
    if (!file) return { cause: `Its prefab ${uuid} is not in the project.`, hasStandIn: true };
    try {
      if (file.meta.uuid === uuid) {
        return await this.read({ json: file.json(), uuid, ver: file.meta.ver }, 'cc.Node');
      }
      const json = (await this.context.importOf(uuid))?.savedPrefab;
      if (json) return await this.read({ json, uuid, ver: '' }, 'cc.Node');
      return { cause: `The model ${file.path} gave no prefab ${uuid}.` };
    } catch (error) {
      if (error instanceof NestingError) throw error;
      return { cause: `Its prefab ${file.path} cannot be used. ${(error as Error).message}` };
    }
  }
}

/** Fails the outermost file, since each inner prefab alone may be within the limit. */
class NestingError extends Error {}
