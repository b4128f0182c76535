export * from './math';
export * from './geometry';
export * from './mesh';
export * from './tween';

export { Asset } from './object/asset';
export { CCObject, isValid } from './object/cc-object';

export * as _decorator from './classes/decorators';
export { BitMask, ccenum, Enum } from './classes/enums';
export { getClassMetadata } from './classes/metadata';
export type { ClassMetadata, IPropertyOptions } from './classes/metadata';
export { CCBoolean, CCFloat, CCInteger, CCString } from './classes/primitive-types';

export { Event, EventCustom } from './events/event';
export { Eventify, EventTarget } from './events/event-target';
export type { IEventified } from './events/event-target';
export { NodeEventType } from './events/event-types';
export { KeyCode } from './events/key-code';
export type { NodeEventMap } from './events/node-event-map';
export { observeEvents } from './events/observer';
export type { EventObserver } from './events/observer';
export type * from './events/pointer-events';

export { Camera } from './scene/view/camera';
export { Canvas } from './scene/view/canvas';
export { Component } from './scene/component/component';
export { EventHandler } from './scene/component/event-handler';
export { instantiate, Prefab } from './scene/saved/instantiate';
export { Layers } from './scene/node/layers';
export { Node } from './scene/node/node';
export { NodePool } from './scene/node/node-pool';
export { Scene } from './scene/node/scene';
export type { AmbientInfo, SceneGlobals, ShadowsInfo } from './scene/node/scene-globals';
export { MobilityMode, NodeSpace, TransformBit } from './scene/transform/enums';
export { UITransform } from './scene/view/ui-transform';

export { Director, director, DirectorEvent, find } from './game/director';
export type { SceneBuilder } from './game/director';
export type { ErrorHandler } from './base/errors';
export { Game, game } from './game/game';
export type { IGameConfig } from './game/game';
export { assert, debug, error, log, warn } from './base/log';
export { macro } from './frame/macro';
export { HeadlessPlatform } from './screen/platform';
export type { Platform, PlatformObserver } from './screen/platform';
export { definePlugin } from './game/plugin';
export type { Plugin } from './game/plugin';
export { Scheduler } from './frame/scheduler';
export type { ISchedulable } from './frame/scheduler';
export { sys } from './screen/sys';
export type { System } from './frame/systems';
export { screen, View, view } from './screen/view';
export { ResolutionPolicy } from './screen/view-metrics';
export type { DesignResolution } from './screen/view-metrics';
export * as js from './utils/js';
export * as misc from './utils/misc';
export type { Constructor } from './base/types';
