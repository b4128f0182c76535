import { ccclass, disallowMultiple } from '../../classes/class-decorators';
import { field } from '../../classes/field';
import { flag, vec2 } from '../../classes/rules';
import { toRadian, Vec2 } from '../../math';
import type { IVec2Like } from '../../math';
import { SKEWED } from '../../object/flags';
import { Component } from '../component/component';
import { Change, markChanged } from '../node/changes';
import { TransformBit } from '../transform/enums';
import { invalidate } from '../transform/invalidation';
import { skews } from '../transform/skew';
import type { Skew } from '../transform/skew';

const given = /* @__PURE__ */ new Vec2();

function follow(component: UISkew): void {
  const { node, rotational, skew: angles } = component;
  const skew = component.enabledInHierarchy && skews.get(node);
  if (!skew) return;
  const x = toRadian(angles.x);
  const y = toRadian(angles.y);
  skew.isOuter = rotational;
  skew.xx = rotational ? Math.cos(y) : 1;
  skew.yy = rotational ? Math.cos(x) : 1;
  skew.xy = rotational ? Math.sin(x) : Math.tan(x);
  skew.yx = rotational ? Math.sin(y) : Math.tan(y);
  invalidate(node, TransformBit.SCALE);
  markChanged(node, Change.Size);
}

/** Slants its node and the descendants, for drawing, touches and world positions. */
@ccclass('cc.UISkew')
@disallowMultiple
export class UISkew extends Component {
  /** In degrees. `x` leans the top to the right, and `y` lifts the right side. */
  @field(vec2, { changed: follow }) skew: Readonly<Vec2> = new Vec2();
  /** True turns the parent's two axes by the angles, so that they keep their lengths. */
  @field(flag, { changed: follow }) rotational = false;

  readonly #skew: Skew = { xx: 1, xy: 0, yx: 0, yy: 1, isOuter: false };

  get x(): number {
    return this.skew.x;
  }
  set x(value: number) {
    this.setSkew(value, this.skew.y);
  }

  get y(): number {
    return this.skew.y;
  }
  set y(value: number) {
    this.setSkew(this.skew.x, value);
  }

  setSkew(value: Readonly<IVec2Like>): void;
  setSkew(x: number, y: number): void;
  setSkew(x: number | Readonly<IVec2Like>, y = 0): void {
    this.skew = typeof x === 'object' ? given.set(x.x, x.y) : given.set(x, y);
  }

  getSkew(out = new Vec2()): Vec2 {
    return out.set(this.skew);
  }

  override onEnable(): void {
    skews.set(this.node, this.#skew);
    this.node._objFlags |= SKEWED;
    follow(this);
  }

  override onDisable(): void {
    skews.delete(this.node);
    this.node._objFlags &= ~SKEWED;
    invalidate(this.node, TransformBit.SCALE);
  }
}
