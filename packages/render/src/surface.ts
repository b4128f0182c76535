import type { Camera, Color, Node } from '@copra/core';
import type { HitShape, Lens, LineSink } from '@copra/core/internal';
import type { Texture } from 'three';
import type { GlTexture } from './sync/2d/gl-texture';

/** The canvas that frames are drawn on. Lengths are in its pixels, from the bottom left. */
export interface Surface {
  readonly gl: WebGL2RenderingContext;
  /** Absent in a game that has no three.js. */
  readonly three?: ThreeLayer;
  resize(width: number, height: number): void;
  /** Limits drawing and clearing to a rectangle. */
  setViewport(x: number, y: number, width: number, height: number): void;
  /** Clears the stencil buffer, and the others if asked. */
  clear(color: Readonly<Color> | null, depth: boolean): void;
  /** Leaves the context ready for the next game. */
  release(): void;
}

/** What three.js adds to a frame. */
export interface ThreeLayer {
  prepare(): void;
  draw(camera: Camera, lens: Lens): void;
  /** Draws the meshes of a node that has a place among the 2D nodes. */
  drawAmong2D(node: Node, camera: Camera, lens: Lens): void;
  /** Takes the context back after other code has changed its state. */
  resume(): void;
  /** Ends the frame, and adds what it cost to the frame's statistics. */
  finish(): void;
  /** Uploads a texture if it is due, and describes it in `out`. */
  readTexture(texture: Texture, out: GlTexture): void;
  outlineShape(sink: LineSink, shape: HitShape, color: Readonly<Color>): void;
  /** Frees its GPU memory, until the next `prepare`. */
  free(): void;
}
