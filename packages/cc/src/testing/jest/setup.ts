// The jest preset's set-up file. Jest runs it as CommonJS, and it loads nothing until it is needed.
import type { OpenProject } from '../open-project';

const copraOpenProject: OpenProject = (folder, scene) => {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { openProjectInJest } = require('./runtime.js') as typeof import('./runtime');
  return openProjectInJest(folder, scene, require, __dirname);
};

Object.assign(globalThis, { copraOpenProject });
