export { EventHandler } from '@copra/core';

export { BlockInputEvents } from './controls/block-input-events';
export { Button } from './controls/button';
export { ProgressBar } from './controls/progress-bar';
export { Slider } from './controls/slider';
export { Toggle } from './controls/toggle';
export { ToggleContainer } from './controls/toggle-container';
export { EditBox } from './edit-box/edit-box';
export { Layout } from './layout/layout';
export { SafeArea } from './layout/safe-area';
export { UICoordinateTracker } from './layout/ui-coordinate-tracker';
export { Widget } from './layout/widget';
export { PageView } from './scroll/page-view';
export { PageViewIndicator } from './scroll/page-view-indicator';
export { ScrollBar } from './scroll/scroll-bar';
export { ScrollView } from './scroll/scroll-view';
export { ViewGroup } from './scroll/view-group';
