import type { Color, IVec3Like } from '../../math';
import { Registry } from '../../base/registry';

/** Takes world-space line segments. It copies its arguments, so they may be reused. */
export interface LineSink {
  addLine(from: Readonly<IVec3Like>, to: Readonly<IVec3Like>, color: Readonly<Color>): void;
}

/** Something that has lines to show for debugging, such as the physics world. */
export interface LineSource {
  /** Whether the lines lie among the 2D nodes, so that the viewpoints of those draw them. */
  readonly is2D?: boolean;
  writeLines(sink: LineSink): void;
}

/** The renderer asks each of these for its lines in every frame that it draws. */
export const lineSources = /* @__PURE__ */ new Registry<LineSource>();
