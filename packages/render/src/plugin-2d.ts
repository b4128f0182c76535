import { Color, definePlugin } from '@copra/core';
import type { Plugin } from '@copra/core';
import { createCanvasPlatform } from '@copra/core/internal';
import { FrameRenderer } from './frame-renderer';
import { PlainSurface } from './plain-surface';
import type { RenderOptions } from './plugin';
import type { Surface } from './surface';

export type Render2DOptions = Omit<RenderOptions, 'renderer' | 'instancing'>;

/** @param createSurface Gets no canvas in a headless game, and then returns null. */
export function drawingPlugin(
  options: Render2DOptions,
  createSurface: (canvas: HTMLCanvasElement | undefined) => Surface | null,
): Plugin {
  const { canvas, transparent } = options;
  const background = options.background?.clone() ?? new Color(30, 34, 44, transparent ? 0 : 255);
  return definePlugin({
    name: 'render',
    createPlatform: () => (canvas === undefined ? undefined : createCanvasPlatform(canvas)),
    setUp() {
      const surface = createSurface(canvas);
      return surface ? new FrameRenderer(surface, background) : {};
    },
  });
}

/** As `renderPlugin`, for a game that draws no 3D. It needs no three.js. */
export function render2dPlugin(options: Render2DOptions = {}): Plugin {
  return drawingPlugin(options, (canvas) => (canvas ? new PlainSurface(canvas, options) : null));
}
