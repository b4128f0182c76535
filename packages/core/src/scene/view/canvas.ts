import { isCocosProject } from '../../base/cocos-project';
import {
  ccclass,
  disallowMultiple,
  executionOrder,
  requireComponent,
} from '../../classes/class-decorators';
import { field, fieldChanged } from '../../classes/field';
import { flag, optional } from '../../classes/rules';
import { view } from '../../screen/view';
import { viewMetrics } from '../../screen/view-metrics';
import { Component } from '../component/component';
import { Change, markSubtreeChanged } from '../node/changes';
import { Camera } from './camera';
import { CameraProjection } from './camera-enums';
import { UITransform } from './ui-transform';
import { roots2D, UI_CAMERA_DISTANCE } from './viewpoints';

/** The root of 2D nodes that stand in the 3D world. A camera that sees their layer shows them. */
@ccclass('cc.RenderRoot2D')
@executionOrder(100)
@disallowMultiple
@requireComponent(UITransform)
export class RenderRoot2D extends Component {
  override onEnable(): void {
    roots2D.set(this.node, this);
    markSubtreeChanged(this.node, Change.Appearance);
  }

  override onDisable(): void {
    if (roots2D.get(this.node) === this) roots2D.delete(this.node);
    markSubtreeChanged(this.node, Change.Appearance);
  }
}

/**
 * The root of a 2D interface. It keeps its node centred on the visible area and as large, so that
 * its children are placed from the middle of the screen. Without a camera it is seen in screen space.
 *
 * In a Cocos project, the node's Widget places the node, and the Canvas only moves its camera there.
 */
@ccclass('cc.Canvas')
@executionOrder(-100)
export class Canvas extends RenderRoot2D {
  /** The camera that draws and picks the 2D nodes below. */
  @field(optional(Camera, 'Camera')) cameraComponent: Camera | null = null;
  /**
   * True makes the camera orthographic and fits it and the node to the screen. False leaves both
   * alone, for an interface that stands in the 3D world.
   */
  @field(flag) alignCanvasWithScreen = true;
  #alignedCamera: Camera | null = null;

  /** The older name of `cameraComponent.camera`. */
  get camera(): Camera['camera'] | null {
    return this.cameraComponent?.camera ?? null;
  }

  // Scripts move the camera in `onLoad`, so a project's Canvas places it before that.
  override __preload(): void {
    if (isCocosProject()) this.#fit();
  }

  override onEnable(): void {
    super.onEnable();
    view.on('canvas-resize', this.#fit, this);
    view.on('design-resolution-changed', this.#fit, this);
    this.#adoptCamera();
    if (!isCocosProject()) this.#fit();
  }

  override onDisable(): void {
    super.onDisable();
    view.targetOff(this);
    this.#adoptCamera();
  }

  /** @internal */
  [fieldChanged](): void {
    this.#adoptCamera();
    markSubtreeChanged(this.node, Change.Appearance);
    if (roots2D.get(this.node) === this) this.#fit();
  }

  #adoptCamera(): void {
    const aligns = this.alignCanvasWithScreen && roots2D.get(this.node) === this;
    if (this.#alignedCamera) this.#alignedCamera.__alignedCanvases--;
    this.#alignedCamera = aligns ? this.cameraComponent : null;
    if (this.#alignedCamera) this.#alignedCamera.__alignedCanvases++;
  }

  #fit(): void {
    const { node, cameraComponent: camera } = this;
    const { visible, pixelHeight, scaleY } = viewMetrics;
    const isCocos = isCocosProject();
    if (isCocos) {
      (node.getComponent('cc.Widget') as { updateAlignment?(): void } | null)?.updateAlignment?.();
    } else if (this.alignCanvasWithScreen) {
      node.setContentSize(visible.width, visible.height);
      node.setWorldPosition(
        visible.x + visible.width * node.anchorX,
        visible.y + visible.height * node.anchorY,
        0,
      );
    }
    if (!this.alignCanvasWithScreen || !camera?.isValid) return;
    camera.orthoHeight = pixelHeight / scaleY / 2;
    if (!isCocos) {
      camera.projection = CameraProjection.ORTHO;
      camera.far = Math.max(camera.far, 2 * UI_CAMERA_DISTANCE);
    }
    const { x, y } = isCocos ? node.worldPosition : visible.center;
    if (camera.node !== node) camera.node.setWorldPosition(x, y, UI_CAMERA_DISTANCE);
    else camera.near = -UI_CAMERA_DISTANCE;
  }
}
