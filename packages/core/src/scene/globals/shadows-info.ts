import { isCocosProject } from '../../base/cocos-project';
import { ccclass } from '../../classes/class-decorators';
import { check, field, stored } from '../../classes/field';
import { color, finite, flag, number, oneOf, parts, vec3 } from '../../classes/rules';
import { Color, Vec2, Vec3 } from '../../math';
import type { Node } from '../node/node';

export enum ShadowType {
  Planar = 0,
  ShadowMap = 1,
}

const mapSide = /* @__PURE__ */ number({ min: 1, max: 8192, whole: true });

/** How a scene draws shadows. */
@ccclass('cc.ShadowsInfo')
export class ShadowsInfo {
  /** False switches off the shadows of every light. */
  @field(flag) enabled = !isCocosProject();
  /** In a Cocos project, 0 flattens the casters onto one plane, and 1 uses shadow maps. */
  @field(oneOf(ShadowType)) type: number = isCocosProject()
    ? ShadowType.Planar
    : ShadowType.ShadowMap;
  /** The colour of planar shadows. */
  @field(color) shadowColor: Readonly<Color> = new Color(0, 0, 0, 76);
  /** The normal of the plane that receives planar shadows. */
  @field(vec3, { savedAs: '_normal' }) planeDirection: Readonly<Vec3> = new Vec3(0, 1, 0);
  /** The plane's distance from the origin, along its normal. */
  @field(finite, { savedAs: '_distance' }) planeHeight = 0;
  /** How strongly planar shadows are kept in front of the plane. */
  @field(finite) planeBias = 1;
  /** How many spot lights may cast shadows in a Cocos project. */
  @field(number({ min: 0 })) maxReceived = 4;

  @stored(parts(Vec2, 'a size from 1 to 8192', ['x', 'y'], mapSide))
  private _size = isCocosProject() ? new Vec2(1024, 1024) : new Vec2(2048, 2048);

  /** The side of a shadow map, in pixels. */
  get shadowMapSize(): number {
    return this._size.x;
  }
  set shadowMapSize(value: number) {
    this._size.x = this._size.y = check(mapSide, value, this._size.x, this, 'shadowMapSize');
  }

  /** Puts the plane of planar shadows through a node, facing along the node's y axis. */
  setPlaneFromNode(node: Node): void {
    this.planeDirection = node.up;
    this.planeHeight = Vec3.dot(this.planeDirection, node.worldPosition);
  }
}
