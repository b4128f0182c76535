import { reportError } from '../base/errors';
import { warnOnce } from '../base/log';
import type { Asset } from '../object/asset';
import { Restorer } from '../scene/saved/restore';
import type { RestoreContext } from '../scene/saved/restore';
import type { LoadInput } from './loader';
import type { AssetRecord } from './manifest';

/** What was read for one asset. */
export interface AssetFiles {
  data: unknown;
  bytes: Uint8Array;
  url: string | undefined;
}

/** @param dependency Gives a loaded dependency, or null. */
export function createLoadInput(
  record: AssetRecord,
  files: AssetFiles,
  dependency: (uuid: string) => Asset | null,
): LoadInput<never> {
  const context: RestoreContext = {
    asset: dependency,
    report: (message) => warnOnce(`${record.source}: ${message}`),
    reportThrown: (error, activity) => reportError(error, null, `${record.source}: ${activity}`),
  };
  return {
    ...files,
    record,
    data: files.data as never,
    report: context.report,
    asset: <T>(reference: { __uuid__: string } | null | undefined) =>
      (reference ? dependency(reference.__uuid__) : null) as T | null,
    restore: (value) => new Restorer(context).restoreValue(value),
    restoreTree({ objects, overrides }) {
      // Older versions of Creator saved a scene without its name.
      const named = objects[0]?.__type__ === 'cc.Scene' && { ...objects[0], _name: record.name };
      return new Restorer(context, named ? [named, ...objects.slice(1)] : objects).restoreTree(
        overrides,
      );
    },
  };
}
