import { describeValue, pathOf, reportError } from '../base/errors';
import { Component } from '../scene/component/component';
import { Node } from '../scene/node/node';

/** The node that a message about the target should name. */
export function nodeOf(target: object | null): Node | null {
  return target instanceof Node ? target : target instanceof Component ? target.node : null;
}

export function describeTarget(target: object): string {
  return target instanceof Node ? pathOf(target) : describeValue(target);
}

/** Calls a user's function. If it throws, that is reported and the tween carries on. */
export function attempt(
  callback: (target: never, value: number) => unknown,
  target: object,
  value?: number,
): unknown {
  try {
    return callback(target as never, value!);
  } catch (error) {
    reportError(error, nodeOf(target), "A tween's callback");
    return undefined;
  }
}
