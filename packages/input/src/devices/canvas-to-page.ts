import { viewMetrics } from '@copra/core/internal';

/** The element around this one as the page is drawn, through slots and shadow roots. */
function drawnParentOf(element: Element): Element | null {
  // The top layer is drawn outside its ancestors' transforms.
  if (element.matches(':is(:fullscreen, :modal, :popover-open)')) return null;
  const root = element.parentNode as Partial<ShadowRoot> | null;
  return element.assignedSlot ?? element.parentElement ?? root?.host ?? null;
}

const isSet = (value: string): boolean => !!value && value !== 'none';

/** The properties `rotate`, `scale` and `transform` as one matrix, or null if none is set. */
function matrixOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix | null {
  if (!isSet(rotate) && !isSet(scale) && !isSet(transform)) return null;
  const functions: string[] = [];
  if (isSet(rotate)) {
    const parts = rotate.split(' ');
    const axis = parts.length === 2 ? parts.shift()!.toUpperCase() : parts.length > 2 ? '3d' : '';
    functions.push(`rotate${axis}(${parts.join()})`);
  }
  if (isSet(scale)) functions.push(`scale(${scale.split(' ', 2).join()})`);
  if (isSet(transform)) functions.push(transform);
  return new DOMMatrix(functions.join(' '));
}

/** A 2D matrix's six numbers, as DOMMatrix orders them. It is reused, since each pointer event needs it. */
const mapping = /* @__PURE__ */ new Float64Array(6);

/** Whatever else scales the canvas, such as `zoom`, shows in the size of its box. */
function zoomOf(shown: number, across: number, down: number, canvas: HTMLCanvasElement): number {
  const expected = Math.abs(across) * canvas.offsetWidth + Math.abs(down) * canvas.offsetHeight;
  // `offsetWidth` is rounded, so a small difference is no scaling.
  return Math.abs(shown - expected) < Math.abs(across) + Math.abs(down) ? 1 : shown / expected || 1;
}

/** Counts the canvas's border and padding, and any 2D CSS transform on it or around it. */
function readMapping(canvas: HTMLCanvasElement): void {
  const window = canvas.ownerDocument.defaultView as Window;
  const ownStyle = window.getComputedStyle(canvas);
  let a = 1;
  let b = 0;
  let c = 0;
  let d = 1;
  for (let element: Element | null = canvas; element; element = drawnParentOf(element)) {
    const style = element === canvas ? ownStyle : window.getComputedStyle(element);
    const outer = matrixOf(style);
    if (!outer || (element !== canvas && /^(inline|contents)$/.test(style.display))) continue;
    [a, b] = [outer.a * a + outer.c * b, outer.b * a + outer.d * b];
    [c, d] = [outer.a * c + outer.c * d, outer.b * c + outer.d * d];
  }
  const box = canvas.getBoundingClientRect();
  const zoomX = zoomOf(box.width, a, c, canvas);
  const zoomY = zoomOf(box.height, b, d, canvas);
  a *= zoomX;
  c *= zoomX;
  b *= zoomY;
  d *= zoomY;
  // The box touches the canvas's corners. This finds the corner that was at the top left.
  const { offsetWidth: width, offsetHeight: height } = canvas;
  const left = box.left - Math.min(0, a * width) - Math.min(0, c * height);
  const top = box.top - Math.min(0, b * width) - Math.min(0, d * height);
  const { cssWidth, cssHeight, pixelWidth, pixelHeight } = viewMetrics;
  const x = canvas.clientLeft + (parseFloat(ownStyle.paddingLeft) || 0);
  const y = canvas.clientTop + (parseFloat(ownStyle.paddingTop) || 0) + cssHeight;
  mapping[0] = (a * cssWidth) / pixelWidth;
  mapping[1] = (b * cssWidth) / pixelWidth;
  mapping[2] = (-c * cssHeight) / pixelHeight;
  mapping[3] = (-d * cssHeight) / pixelHeight;
  mapping[4] = left + a * x + c * y;
  mapping[5] = top + b * x + d * y;
}

/** Maps canvas pixels, from the bottom left, to the page's client coordinates. */
export function canvasToPage(canvas: HTMLCanvasElement): DOMMatrix {
  readMapping(canvas);
  return new DOMMatrix([...mapping]);
}

/** Drops the matrix's rounding error. A canvas that is scaled to nothing gives 0. */
function snap(value: number): number {
  return Number.isFinite(value) ? Math.round(value * 2 ** 16) / 2 ** 16 + 0 : 0;
}

/** The canvas pixel at a point of the page. */
export function pageToCanvas(
  canvas: HTMLCanvasElement,
  clientX: number,
  clientY: number,
): { x: number; y: number } {
  readMapping(canvas);
  const x = clientX - mapping[4];
  const y = clientY - mapping[5];
  const determinant = mapping[0] * mapping[3] - mapping[1] * mapping[2];
  return {
    x: snap((mapping[3] * x - mapping[2] * y) / determinant),
    y: snap((mapping[0] * y - mapping[1] * x) / determinant),
  };
}
