import { _decorator, Component } from '@copra/core';

/** Marks a node that takes the drags and wheels inside it, so that no outer ScrollView does. */
@_decorator.ccclass('cc.ViewGroup')
@_decorator.executionOrder(110)
export class ViewGroup extends Component {}
