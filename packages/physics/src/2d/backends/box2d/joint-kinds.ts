import { toRadian } from '@copra/core';
import type { IVec2Like } from '@copra/core';
import {
  DistanceJoint,
  MotorJoint,
  MouseJoint,
  PrismaticJoint,
  RevoluteJoint,
  RopeJoint,
  WeldJoint,
  WheelJoint,
} from 'planck';
import type { Body, Joint } from 'planck';
import type { DistanceJoint2D, SpringJoint2D } from '../../components/joints/distance-joints';
import type { FixedJoint2D, RelativeJoint2D } from '../../components/joints/holding-joints';
import type { Joint2D } from '../../components/joints/joint-2d';
import type {
  HingeJoint2D,
  SliderJoint2D,
  WheelJoint2D,
} from '../../components/joints/motor-joints';
import type { MouseJoint2D } from '../../components/joints/mouse-joint-2d';
import { EJoint2DType, PHYSICS_2D_PTM_RATIO as PTM } from '../../enums';
import { inMetres } from '../../geometry/units';

/** What all kinds of joint are made from. */
export interface JointBase {
  bodyA: Body;
  bodyB: Body;
  localAnchorA: IVec2Like;
  localAnchorB: IVec2Like;
  collideConnected: boolean;
  referenceAngle: number;
}

/** How one kind of joint component maps to planck. */
export interface JointKind<Source = Joint2D, Native = Joint> {
  create(source: Source, base: JointBase): Native;
  /**
   * Copies the properties that act at once.
   *
   * @param key The property that was just assigned, if any.
   */
  update(source: Source, joint: Native, key?: string): void;
}

function axisAt(degrees: number): IVec2Like {
  return { x: Math.cos(toRadian(degrees)), y: Math.sin(toRadian(degrees)) };
}

function setLimits(
  joint: RevoluteJoint | PrismaticJoint,
  isOn: boolean,
  a: number,
  b: number,
): void {
  joint.enableLimit(isOn);
  joint.setLimits(Math.min(a, b), Math.max(a, b));
}

function setMotor(
  source: HingeJoint2D | WheelJoint2D,
  joint: RevoluteJoint | WheelJoint,
  key?: string,
): void {
  joint.enableMotor(source.enableMotor);
  joint.setMaxMotorTorque(source.maxMotorTorque);
  if (key === undefined) joint.setMotorSpeed(toRadian(source.motorSpeed));
  else if (key === 'motorSpeed') joint.setMotorSpeed(source.motorSpeed);
}

const rope: JointKind<DistanceJoint2D, RopeJoint> = {
  create: (source, base) => new RopeJoint({ ...base, maxLength: source.maxLength / PTM }),
  update(source, joint, key) {
    if (key === 'maxLength') joint.setMaxLength(source._maxLength / PTM);
  },
};

const spring: JointKind<SpringJoint2D, DistanceJoint> = {
  create: (source, base) => new DistanceJoint({ ...base, length: source.distance / PTM }),
  update(source, joint, key) {
    joint.setFrequency(source.frequency);
    joint.setDampingRatio(source.dampingRatio);
    if (key === 'distance') joint.setLength(source._distance / PTM);
  },
};

const hinge: JointKind<HingeJoint2D, RevoluteJoint> = {
  create: (_, base) => new RevoluteJoint(base),
  update(source, joint, key) {
    setLimits(joint, source.enableLimit, toRadian(source.lowerAngle), toRadian(source.upperAngle));
    setMotor(source, joint, key);
  },
};

const wheel: JointKind<WheelJoint2D, WheelJoint> = {
  create: (source, base) => new WheelJoint({ ...base, localAxisA: axisAt(source.angle) }),
  update(source, joint, key) {
    joint.setSpringFrequencyHz(source.frequency);
    joint.setSpringDampingRatio(source.dampingRatio);
    setMotor(source, joint, key);
  },
};

const slider: JointKind<SliderJoint2D, PrismaticJoint> = {
  create: (source, base) => new PrismaticJoint({ ...base, localAxisA: axisAt(source.angle) }),
  update(source, joint) {
    setLimits(joint, source.enableLimit, source.lowerLimit / PTM, source.upperLimit / PTM);
    joint.enableMotor(source.enableMotor);
    joint.setMaxMotorForce(source.maxMotorForce);
    joint.setMotorSpeed(source.motorSpeed);
  },
};

const weld: JointKind<FixedJoint2D, WeldJoint> = {
  create: (_, base) => new WeldJoint(base),
  update(source, joint) {
    joint.setFrequency(source.frequency);
    joint.setDampingRatio(source.dampingRatio);
  },
};

const relative: JointKind<RelativeJoint2D, MotorJoint> = {
  create: ({ linearOffset, angularOffset, autoCalcOffset }, base) =>
    new MotorJoint({
      ...base,
      linearOffset: inMetres(linearOffset),
      // Without an angle, planck measures it on the bodies, which count whole turns.
      angularOffset: autoCalcOffset ? undefined : toRadian(angularOffset),
    }),
  update(source, joint, key) {
    joint.setMaxForce(source.maxForce);
    joint.setMaxTorque(source.maxTorque);
    joint.setCorrectionFactor(source.correctionFactor);
    if (key === 'linearOffset') joint.setLinearOffset(inMetres(source._linearOffset));
    if (key === 'angularOffset') joint.setAngularOffset(toRadian(source._angularOffset));
  },
};

const mouse: JointKind<MouseJoint2D, MouseJoint> = {
  create: (source, base) => new MouseJoint({ ...base, target: inMetres(source.target) }),
  update(source, joint) {
    joint.setTarget(inMetres(source.target));
    joint.setMaxForce(source.maxForce * joint.getBodyB().getMass());
    // planck divides by the stiffness.
    joint.setFrequency(Math.max(source.frequency, 1e-3));
    joint.setDampingRatio(source.dampingRatio);
  },
};

export const JOINT_KINDS: Partial<Record<EJoint2DType, JointKind>> = {
  [EJoint2DType.DISTANCE]: rope,
  [EJoint2DType.SPRING]: spring,
  [EJoint2DType.HINGE]: hinge,
  [EJoint2DType.WHEEL]: wheel,
  [EJoint2DType.SLIDER]: slider,
  [EJoint2DType.FIXED]: weld,
  [EJoint2DType.RELATIVE]: relative,
  [EJoint2DType.MOUSE]: mouse,
};
