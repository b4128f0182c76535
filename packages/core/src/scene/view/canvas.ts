import {
  ccclass,
  disallowMultiple,
  executionOrder,
  requireComponent,
} from '../../classes/class-decorators';
import { property } from '../../classes/property-decorators';
import { wrongClass } from '../../base/errors';
import { view } from '../../screen/view';
import { viewMetrics } from '../../screen/view-metrics';
import { Camera, CameraProjection } from './camera';
import { Change, markSubtreeChanged } from '../node/changes';
import { Component } from '../component/component';
import { UITransform } from './ui-transform';
import { enabledCanvases, UI_CAMERA_DISTANCE } from './viewpoints';

/**
 * The root of a 2D interface. It keeps its node centred on the visible area and as large, so that
 * its children are placed from the middle of the screen. Without a camera it is seen in screen space.
 */
@ccclass('cc.Canvas')
@executionOrder(-100)
@disallowMultiple
@requireComponent(UITransform)
export class Canvas extends Component {
  @property(Camera) private _cameraComponent: Camera | null = null;
  @property private _alignCanvasWithScreen = true;
  private alignedCamera: Camera | null = null;

  /** The camera that draws and picks the 2D nodes below. */
  get cameraComponent(): Camera | null {
    return this._cameraComponent;
  }
  set cameraComponent(camera: Camera | null) {
    if (camera && !(camera instanceof Camera)) {
      throw wrongClass(this.node, 'Canvas.cameraComponent must be a Camera', camera);
    }
    this._cameraComponent = camera ?? null;
    this.refresh();
  }

  /**
   * True makes the camera orthographic and fits it and the node to the screen. False leaves both
   * alone, for an interface that stands in the 3D world.
   */
  get alignCanvasWithScreen(): boolean {
    return this._alignCanvasWithScreen;
  }
  set alignCanvasWithScreen(value: boolean) {
    this._alignCanvasWithScreen = value;
    this.refresh();
  }

  override onEnable(): void {
    enabledCanvases.set(this.node, this);
    view.on('canvas-resize', this.fit, this);
    view.on('design-resolution-changed', this.fit, this);
    this.refresh();
  }

  override onDisable(): void {
    if (enabledCanvases.get(this.node) === this) enabledCanvases.delete(this.node);
    view.targetOff(this);
    this.refresh();
  }

  private get aligning(): boolean {
    return this._alignCanvasWithScreen && enabledCanvases.get(this.node) === this;
  }

  private refresh(): void {
    if (this.alignedCamera) this.alignedCamera.__alignedCanvases--;
    this.alignedCamera = this.aligning ? this._cameraComponent : null;
    if (this.alignedCamera) this.alignedCamera.__alignedCanvases++;
    markSubtreeChanged(this.node, Change.Appearance);
    this.fit();
  }

  private fit(): void {
    if (!this.aligning) return;
    const { visible, pixelHeight, scaleY } = viewMetrics;
    const { x, y } = visible.center;
    this.node.setContentSize(visible.width, visible.height);
    this.node.setWorldPosition(
      visible.x + visible.width * this.node.anchorX,
      visible.y + visible.height * this.node.anchorY,
      0,
    );
    const camera = this.alignedCamera;
    if (!camera?.isValid) return;
    camera.projection = CameraProjection.ORTHO;
    camera.orthoHeight = pixelHeight / scaleY / 2;
    camera.far = Math.max(camera.far, 2 * UI_CAMERA_DISTANCE);
    if (camera.node !== this.node) camera.node.setWorldPosition(x, y, UI_CAMERA_DISTANCE);
    else camera.near = -UI_CAMERA_DISTANCE;
  }
}
