import { Vec2 } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import { check } from '@copra/core/internal';
import type { Contact, ContactImpulse } from 'planck';
import type { Collider2D } from '../../components/collider-2d';
import { PHYSICS_2D_PTM_RATIO as PTM } from '../../enums';
import { amount, quantity } from '../../rules';
import type {
  IPhysics2DContact,
  IPhysics2DImpulse,
  IPhysics2DManifold,
  IPhysics2DWorldManifold,
} from '../../types';

/** Names the class in messages, also in a minified build. */
const owner = { constructor: { name: 'contact' } };

function scaled({ x, y }: IVec2Like = Vec2.ZERO, scale = 1): Vec2 {
  return new Vec2(x * scale, y * scale);
}

/** What listeners get for a planck contact. A script may keep it: it is empty after its end. */
export class Box2DContact implements IPhysics2DContact {
  disabled = false;
  disabledOnce = false;
  // Who has received BEGIN_CONTACT, and so receives the other events.
  reachesA = false;
  reachesB = false;
  impulse: ContactImpulse | null = null;

  constructor(
    public native: Contact | null,
    readonly colliderA: Collider2D,
    readonly colliderB: Collider2D,
  ) {}

  getWorldManifold(): IPhysics2DWorldManifold {
    const manifold = this.native?.getWorldManifold(null);
    if (!manifold) return { points: [], separations: [], normal: new Vec2() };
    const { points, separations, normal, pointCount } = manifold;
    return {
      points: points.slice(0, pointCount).map((point) => scaled(point, PTM)),
      separations: separations.slice(0, pointCount).map((gap) => gap * PTM),
      normal: scaled(normal),
    };
  }

  getManifold(): IPhysics2DManifold {
    const manifold = this.native?.getManifold();
    return {
      type: Math.max(manifold?.type ?? 0, 0),
      localPoint: scaled(manifold?.localPoint, PTM),
      localNormal: scaled(manifold?.localNormal),
      points: (manifold?.points.slice(0, manifold.pointCount) ?? []).map((point) => ({
        localPoint: scaled(point.localPoint, PTM),
        normalImpulse: point.normalImpulse * PTM,
        tangentImpulse: point.tangentImpulse,
      })),
    };
  }

  getImpulse(): IPhysics2DImpulse | null {
    const { impulse, native } = this;
    if (!impulse || !native) return null;
    const count = native.getManifold().pointCount;
    return {
      normalImpulses: impulse.normalImpulses.slice(0, count).map((each) => each * PTM),
      tangentImpulses: impulse.tangentImpulses.slice(0, count),
    };
  }

  isTouching(): boolean {
    return this.native?.isTouching() ?? false;
  }

  getTangentSpeed(): number {
    return this.native?.getTangentSpeed() ?? 0;
  }

  setTangentSpeed(value: number): void {
    const speed = check(quantity, value, this.getTangentSpeed(), owner, 'setTangentSpeed');
    this.native?.setTangentSpeed(speed);
  }

  getFriction(): number {
    return this.native?.getFriction() ?? 0;
  }

  setFriction(value: number): void {
    this.native?.setFriction(check(amount, value, this.getFriction(), owner, 'setFriction'));
  }

  getRestitution(): number {
    return this.native?.getRestitution() ?? 0;
  }

  setRestitution(value: number): void {
    const restitution = check(amount, value, this.getRestitution(), owner, 'setRestitution');
    this.native?.setRestitution(restitution);
  }
}
