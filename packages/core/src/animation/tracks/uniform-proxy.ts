import type { Untyped } from '../../base/types';
import { ccclass } from '../../classes/class-decorators';
import { Color } from '../../math';

/** Takes a track's values in place of a property. */
export interface IValueProxy {
  /** Gives the present value, for a track that has a channel without keys. */
  get?: () => Untyped;
  set: (value: Untyped) => void;
}

export interface IValueProxyFactory {
  /** Makes the proxy for the object at the end of a track's path, if that object fits. */
  forTarget(target: Untyped): IValueProxy | undefined;
}

/** What is needed of a Material, which core cannot import. */
interface Uniforms {
  getProperty(name: string, passIndex: number): unknown;
  setProperty(name: string, value: unknown, passIndex: number): void;
}

/** Lets a track set a property of the material at the end of its path. */
@ccclass('cc.animation.UniformProxyFactory')
export class UniformProxyFactory implements IValueProxyFactory {
  /** Which number of a vector or a colour is set, from 0. Undefined sets the whole value. */
  channelIndex: number | undefined = undefined;

  constructor(
    public uniformName = '',
    public passIndex = 0,
  ) {}

  forTarget(target: unknown): IValueProxy | undefined {
    const material = target as Uniforms | null;
    if (typeof material?.setProperty !== 'function') return undefined;
    const { uniformName, passIndex, channelIndex } = this;
    const get = (): unknown => material.getProperty(uniformName, passIndex);
    const set = (value: unknown): void => material.setProperty(uniformName, value, passIndex);
    if (channelIndex === undefined) return { get, set };
    return {
      set(value: unknown) {
        const whole = typeof value === 'number' ? get() : null;
        if (typeof whole !== 'object' || whole === null) return set(value);
        // A shader sees a colour's channels from 0 to 1.
        if (whole instanceof Color) Reflect.set(whole, 'rgba'[channelIndex], Number(value) * 255);
        else Reflect.set(whole, 'xyzw'[channelIndex], value);
        set(whole);
      },
    };
  }
}
