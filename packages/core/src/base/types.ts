/* eslint-disable @typescript-eslint/no-explicit-any -- Cocos's signatures take any arguments. */

export type AnyFunction = (...args: any[]) => unknown;
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type -- Scripts pass `Function`s.
export type Callback = Function;
export type Constructor<T = unknown> = new (...args: any[]) => T;
export type AbstractConstructor<T = unknown> = abstract new (...args: any[]) => T;

/** A value that Cocos leaves untyped, and that scripts therefore use without a cast. */
export type Untyped = any;
