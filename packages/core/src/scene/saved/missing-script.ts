import { addPlaceholder, placeholders } from '../../classes/class-registry';
import { ccclass } from '../../classes/class-decorators';
import { property } from '../../classes/property-decorators';
import { Component } from '../component/component';

/** Replaces a saved component whose script is missing, or whose class Copra lacks. */
@ccclass('cc.MissingScript')
export class MissingScript extends Component {
  /** The component as it was saved, with its `__type__`. */
  @property _$erialized: Record<string, unknown> | null = null;
}

/** The placeholder for a saved class. `getComponent` finds that of one of Cocos's classes. */
export function placeholderClass(type: string): typeof MissingScript {
  if (!type.includes('.')) return MissingScript;
  if (!placeholders.has(type)) addPlaceholder(type, class extends MissingScript {});
  const Class = placeholders.get(type) as typeof MissingScript;
  return Class.prototype instanceof MissingScript ? Class : MissingScript;
}
