import { _decorator, Quat, toDegree, toRadian, Vec3 } from '@copra/core';
import {
  field,
  finite,
  flag,
  oneOf,
  savedWithPublicNames,
  stored,
  vec3,
} from '@copra/core/internal';
import { constant, curveRange } from '../curve-range';
import { ParticleModule } from './module';

export enum ShapeType {
  Box = 0,
  Circle = 1,
  Cone = 2,
  Sphere = 3,
  Hemisphere = 4,
}

export enum EmitLocation {
  Base = 0,
  Edge = 1,
  Shell = 2,
  Volume = 3,
}

/** How particles are spread around a circle or a cone. */
export enum ArcMode {
  Random = 0,
  Loop = 1,
  PingPong = 2,
}

/** Where particles start, and in which direction. Without it, they leave the node along -z. */
@_decorator.ccclass('cc.ShapeModule')
@savedWithPublicNames
export class ShapeModule extends ParticleModule {
  static readonly ShapeType = ShapeType;
  static readonly EmitLocation = EmitLocation;
  static readonly ArcMode = ArcMode;

  @field(oneOf(ShapeType)) shapeType = ShapeType.Cone;
  @stored(oneOf(EmitLocation)) emitFrom = EmitLocation.Volume;
  @stored(finite) radius = 1;
  /** The share of the radius that emits, from the outside in. */
  @stored(finite) radiusThickness = 1;
  /** A cone's length. */
  @stored(finite) length = 5;
  @stored(oneOf(ArcMode)) arcMode = ArcMode.Random;
  /** If it is above 0, particles start only at multiples of this share of the arc. */
  @stored(finite) arcSpread = 0;
  /** Turns per second, for `Loop` and `PingPong`. */
  @stored(curveRange) arcSpeed = constant(1);
  /** How far a box's shell or edges reach inward, as a share of its size. */
  @stored(vec3) boxThickness = new Vec3();
  /** From 0 to 1: how far the direction turns to a random one. */
  @stored(finite) randomDirectionAmount = 0;
  /** From 0 to 1: how far the direction turns away from the centre. */
  @stored(finite) sphericalDirectionAmount = 0;
  /** The most by which a start is moved at random on each axis. */
  @stored(finite) randomPositionAmount = 0;
  /** Kept for scripts. As in Cocos, it changes nothing. */
  @stored(flag) alignToDirection = false;
  @field(vec3) position = new Vec3();
  /** Euler angles, in degrees. */
  @field(vec3) rotation = new Vec3();
  @field(vec3) scale = new Vec3(1, 1, 1);
  /** @internal In radians. */
  @stored(finite) _arc = 2 * Math.PI;
  /** @internal In radians. */
  @stored(finite) _angle = toRadian(25);

  /** The part of a circle or a cone that emits, in degrees. */
  get arc(): number {
    return toDegree(this._arc);
  }
  set arc(degrees: number) {
    this._arc = toRadian(degrees);
  }

  /** How far a cone opens from its axis, in degrees. */
  get angle(): number {
    return toDegree(this._angle);
  }
  set angle(degrees: number) {
    this._angle = toRadian(degrees);
  }
}

const turn = /* @__PURE__ */ new Quat();
const other = /* @__PURE__ */ new Vec3();
const AXES = ['x', 'y', 'z'] as const;
const spread = (): number => Math.random() - 0.5;

function angleOnArc(
  { arcMode, arcSpeed, arcSpread, _arc: arc }: ShapeModule,
  seconds: number,
): number {
  if (arc <= 0) return 0;
  if (arcMode === ArcMode.Random) return Math.random() * arc;
  let angle = 2 * Math.PI * arcSpeed.evaluate(seconds, 1) * seconds;
  if (arcSpread > 0) angle = Math.floor(angle / (arc * arcSpread)) * arc * arcSpread;
  const lap = arcMode === ArcMode.Loop ? arc : 2 * arc;
  angle -= Math.floor(angle / lap) * lap;
  return angle > arc ? lap - angle : angle;
}

function placeInBox({ emitFrom, boxThickness }: ShapeModule, position: Vec3): void {
  position.set(spread(), spread(), spread());
  // A point of the shell lies on one side of the box, and a point of an edge on two.
  const sides = emitFrom === EmitLocation.Edge ? 2 : emitFrom === EmitLocation.Shell ? 1 : 0;
  const first = Math.floor(Math.random() * 3);
  for (let i = 0; i < sides; i++) {
    const axis = AXES[(first + i) % 3];
    position[axis] = (position[axis] < 0 ? -0.5 : 0.5) * (1 - boxThickness[axis] * Math.random());
  }
}

/** Gives a new particle its position and its unit direction, in the node's space. */
export function placeInShape(
  shape: ShapeModule,
  seconds: number,
  position: Vec3,
  direction: Vec3,
): void {
  const { shapeType, emitFrom, radius } = shape;
  const isOnShell = emitFrom === EmitLocation.Shell && shapeType !== ShapeType.Circle;
  const reach = isOnShell ? 1 : 1 - shape.radiusThickness * Math.random();
  if (shapeType === ShapeType.Box) {
    placeInBox(shape, position);
    direction.set(0, 0, -1);
  } else if (shapeType === ShapeType.Sphere || shapeType === ShapeType.Hemisphere) {
    Vec3.random(direction);
    if (shapeType === ShapeType.Hemisphere) direction.z = -Math.abs(direction.z);
    Vec3.multiplyScalar(position, direction, radius * reach);
  } else {
    const angle = angleOnArc(shape, seconds);
    direction.set(Math.cos(angle), Math.sin(angle), 0);
    Vec3.multiplyScalar(position, direction, radius * reach);
    if (shapeType === ShapeType.Cone) {
      direction.multiplyScalar(reach * Math.sin(shape._angle)).z = -Math.cos(shape._angle);
      direction.normalize();
      if (emitFrom === EmitLocation.Volume && direction.z < -1e-3) {
        Vec3.scaleAndAdd(
          position,
          position,
          direction,
          (shape.length * Math.random()) / -direction.z,
        );
      }
    }
  }
  const { randomPositionAmount: scatter, rotation } = shape;
  if (scatter > 0)
    Vec3.scaleAndAdd(position, position, other.set(spread(), spread(), spread()), 2 * scatter);
  Quat.fromEuler(turn, rotation.x, rotation.y, rotation.z);
  Vec3.transformQuat(position, position.multiply(shape.scale), turn).add(shape.position);
  Vec3.transformQuat(direction, direction, turn);
  if (shape.randomDirectionAmount > 0) {
    direction.lerp(Vec3.random(other), shape.randomDirectionAmount).normalize();
  }
  if (shape.sphericalDirectionAmount > 0) {
    direction.lerp(Vec3.normalize(other, position), shape.sphericalDirectionAmount).normalize();
  }
}
