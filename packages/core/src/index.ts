export * from './math';
export * from './geometry';
export * from './mesh';
export * from './tween';

export { Asset } from './assets/asset';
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

export { Camera } from './scene/camera';
export { Canvas } from './scene/canvas';
export { Component } from './scene/component';
export { EventHandler } from './scene/event-handler';
export { instantiate, Prefab } from './scene/instantiate';
export { Layers } from './scene/layers';
export { Node } from './scene/node';
export { NodePool } from './scene/node-pool';
export { Scene } from './scene/scene';
export type { AmbientInfo, SceneGlobals, ShadowsInfo } from './scene/scene-globals';
export { MobilityMode, NodeSpace, TransformBit } from './scene/transform/enums';
export { UITransform } from './scene/ui-transform';

export { Director, director, DirectorEvent, find } from './runtime/director';
export type { SceneBuilder } from './runtime/director';
export type { ErrorHandler } from './runtime/errors';
export { Game, game } from './runtime/game';
export type { IGameConfig } from './runtime/game';
export { assert, debug, error, log, warn } from './runtime/log';
export { macro } from './runtime/macro';
export { HeadlessPlatform } from './runtime/platform';
export type { Platform, PlatformObserver } from './runtime/platform';
export { definePlugin } from './runtime/plugin';
export type { Plugin } from './runtime/plugin';
export { Scheduler } from './runtime/scheduler';
export type { ISchedulable } from './runtime/scheduler';
export { sys } from './runtime/sys';
export type { System } from './runtime/systems';
export { screen, View, view } from './runtime/view';
export { ResolutionPolicy } from './runtime/view-metrics';
export type { DesignResolution } from './runtime/view-metrics';
export * as js from './utils/js';
export * as misc from './utils/misc';
export type { Constructor } from './utils/types';
