import { ccclass } from '../../classes/class-decorators';
import { property } from '../../classes/property-decorators';
import { Component } from '../component/component';

/** Stands in for a saved component whose script is missing, or whose class Copra lacks. */
@ccclass('cc.MissingScript')
export class MissingScript extends Component {
  /** The component as it was saved, with its `__type__`. */
  @property _$erialized: Record<string, unknown> | null = null;
}
