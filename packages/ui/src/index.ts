export { EventHandler } from '@copra/core';

export { BlockInputEvents } from './controls/block-input-events';
export { Layout } from './layout/layout';
export { Widget } from './layout/widget';
