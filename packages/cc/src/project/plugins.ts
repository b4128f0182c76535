// A project's plugins. Each has its own function, so that a build keeps only those that it calls.
import { Color } from '@copra/core';
import type { Plugin } from '@copra/core';
import type { ProjectSettings } from '@copra/core/internal';
import { physicsPlugin } from '@copra/physics';
import type { PhysicsOptions } from '@copra/physics';
import { physics2dPlugin } from '@copra/physics/2d';
import type { Physics2DOptions } from '@copra/physics/2d';
import { renderPlugin } from '@copra/render';
import type { RenderOptions } from '@copra/render';
import { render2dPlugin } from '@copra/render/internal';

export function physicsOptionsOf({ physics }: ProjectSettings): PhysicsOptions {
  const { backend2d, ...options } = physics;
  return options;
}

export function physics2dOptionsOf({ physics }: ProjectSettings): Physics2DOptions {
  return { ...physics, backend: physics.backend2d };
}

export function renderOptionsOf({ macros }: ProjectSettings): RenderOptions {
  const transparent = !!macros.ENABLE_TRANSPARENT_CANVAS;
  return {
    transparent,
    antialias: macros.ENABLE_WEBGL_ANTIALIAS !== false,
    background: new Color(0, 0, 0, transparent ? 0 : 255),
  };
}

export function projectPhysics(settings: ProjectSettings, more?: PhysicsOptions): Plugin {
  return physicsPlugin({ ...physicsOptionsOf(settings), ...more });
}

export function projectPhysics2d(settings: ProjectSettings): Plugin {
  return physics2dPlugin(physics2dOptionsOf(settings));
}

export function projectRender(canvas: HTMLCanvasElement, settings: ProjectSettings): Plugin {
  return renderPlugin({ ...renderOptionsOf(settings), canvas });
}

/** For a game that reaches no 3D class. */
export function projectRender2d(canvas: HTMLCanvasElement, settings: ProjectSettings): Plugin {
  return render2dPlugin({ ...renderOptionsOf(settings), canvas });
}
