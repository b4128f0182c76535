import type { Problem } from '../importers/importer';

/** What an import leads to. */
export interface ModuleLink {
  /** A module's path, or the name of a module that Copra provides, such as `cc`. */
  path: string;
  isCommonJs?: boolean;
  /** Those of a provided module that is plain data. */
  exports?: object;
}

/** How a module is connected to the others. */
export interface ModuleLinks {
  /** From the project's root, with forward slashes. */
  path: string;
  /** Absent for a module that is no script of the project, such as a file of an npm package. */
  classId?: string;
  isCommonJs?: boolean;
  /** By specifier. What was not found is absent. */
  imports: Record<string, ModuleLink>;
}

export interface CompiledModule extends ModuleLinks {
  /** The body of a function that takes `require`, `module` and `exports`. */
  code: string;
  /** A source map, as JSON. */
  map?: string;
}

/** A project's scripts with all that they import. It is plain data. */
export interface CompiledScripts {
  modules: CompiledModule[];
  /** Classic scripts, in the order in which they run. */
  plugins: { path: string; code: string }[];
  /** The paths of each bundle's scripts, in order. Those of `resources` are in `main`. */
  bundles: Record<string, string[]>;
  problems: Problem[];
}
