import type { ImportSupport } from './importer';
import { animationSupport } from './animation';
import { audioSupport } from './audio';
import { dataSupport } from './data';
import { drawing2DSupport } from './drawing-2d';
import { drawing3DSupport } from './drawing-3d';
import { modelsSupport } from './models';
import { particles3DSupport } from './particles-3d';
import { physicsSupport } from './physics';
import { physics2DSupport } from './physics-2d';
import { picturesSupport } from './pictures';
import { textSupport } from './text';
import { uiSupport } from './ui';

/** What the parts of the engine add to the import. */
export const SUPPORT: readonly ImportSupport[] = [
  animationSupport,
  audioSupport,
  dataSupport,
  drawing2DSupport,
  drawing3DSupport,
  modelsSupport,
  particles3DSupport,
  physicsSupport,
  physics2DSupport,
  picturesSupport,
  textSupport,
  uiSupport,
];
