import { Rect } from '../math';

/** How the design resolution is fitted to a canvas of another shape. */
export class ResolutionPolicy {
  /** Stretches it over the canvas. */
  static readonly EXACT_FIT = 0;
  /** Fills the canvas, and crops what sticks out. */
  static readonly NO_BORDER = 1;
  /** Shows all of it, centred, with room to spare on one axis. */
  static readonly SHOW_ALL = 2;
  /** Keeps its height, and lets the width follow the canvas. */
  static readonly FIXED_HEIGHT = 3;
  /** Keeps its width, and lets the height follow the canvas. */
  static readonly FIXED_WIDTH = 4;
}

export interface DesignResolution {
  width: number;
  height: number;
  /** One of `ResolutionPolicy`; by default `SHOW_ALL`. */
  policy?: number;
}

/** The live numbers behind `view` and `screen`, for paths that must not allocate. Read only. */
export const viewMetrics = {
  /** Counts the times that the others were computed. */
  version: 0,
  cssWidth: 800,
  cssHeight: 600,
  /** After the cap. */
  pixelRatio: 1,
  pixelWidth: 800,
  pixelHeight: 600,
  /** Canvas pixels to a design unit. A pixel's UI location is `(pixel - viewport.x) / scaleX`. */
  scaleX: 1,
  scaleY: 1,
  /** Where the design area lies on the canvas, in pixels. */
  viewport: /* @__PURE__ */ new Rect(0, 0, 800, 600),
  /** The part of the design area that is on the canvas, in design units. */
  visible: /* @__PURE__ */ new Rect(0, 0, 800, 600),
};

/** Without a design resolution, a design unit is a CSS pixel. */
export function computeViewMetrics(
  cssWidth: number,
  cssHeight: number,
  pixelRatio: number,
  design: Required<DesignResolution> | null,
): void {
  const pixelWidth = Math.max(1, Math.round(cssWidth * pixelRatio));
  const pixelHeight = Math.max(1, Math.round(cssHeight * pixelRatio));
  let { width, height } = design ?? { width: cssWidth, height: cssHeight };
  let scaleX = pixelWidth / width;
  let scaleY = pixelHeight / height;
  switch (design?.policy) {
    case ResolutionPolicy.NO_BORDER:
      scaleX = scaleY = Math.max(scaleX, scaleY);
      break;
    case ResolutionPolicy.SHOW_ALL:
      scaleX = scaleY = Math.min(scaleX, scaleY);
      break;
    case ResolutionPolicy.FIXED_HEIGHT:
      width = pixelWidth / (scaleX = scaleY);
      break;
    case ResolutionPolicy.FIXED_WIDTH:
      height = pixelHeight / (scaleY = scaleX);
      break;
  }
  const margin = (pixels: number, used: number): number =>
    Math.abs(pixels - used) < 1e-6 ? 0 : (pixels - used) / 2;
  const left = margin(pixelWidth, width * scaleX);
  const bottom = margin(pixelHeight, height * scaleY);
  const cropX = Math.max(0, -left / scaleX);
  const cropY = Math.max(0, -bottom / scaleY);
  Object.assign(viewMetrics, {
    cssWidth,
    cssHeight,
    pixelRatio,
    pixelWidth,
    pixelHeight,
    scaleX,
    scaleY,
  });
  viewMetrics.version++;
  viewMetrics.viewport.set(left, bottom, pixelWidth - 2 * left, pixelHeight - 2 * bottom);
  viewMetrics.visible.set(cropX, cropY, width - 2 * cropX, height - 2 * cropY);
}
