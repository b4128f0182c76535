export { Billboard } from '../particles/3d/billboard';
export { Line } from '../particles/3d/line';
export { Burst } from '../particles/3d/burst';
export { CurveRange } from '../particles/3d/curve-range';
export { AlphaKey, ColorKey, Gradient, GradientRange } from '../particles/3d/gradient';
export type {
  ColorOvertimeModule,
  RotationOvertimeModule,
  SizeOvertimeModule,
  TextureAnimationModule,
} from '../particles/3d/modules/appearance';
export type {
  ForceOvertimeModule,
  LimitVelocityOvertimeModule,
  NoiseModule,
  VelocityOvertimeModule,
} from '../particles/3d/modules/motion';
export type { ShapeModule } from '../particles/3d/modules/shape';
export type { TrailModule } from '../particles/3d/modules/trail';
export type { ParticleSystemRenderer } from '../particles/3d/particle-renderer';
export { ParticleSystem, ParticleUtils } from '../particles/3d/particle-system';
