import { ccclass } from '../../classes/class-decorators';
import { IS_SCENE } from '../../object/flags';
import { Node } from './node';
import { SceneGlobals } from '../globals/scene-globals';

/** The root of a tree of nodes. It comes alive when the director runs it. */
@ccclass('cc.Scene')
export class Scene extends Node {
  /** Settings for drawing the whole scene. */
  readonly globals = new SceneGlobals();
  /** Whether the assets that it was loaded with are released when it ends, if no other uses them. */
  autoReleaseAssets = false;

  constructor(name = '') {
    super(name);
    this._objFlags |= IS_SCENE;
  }
}
