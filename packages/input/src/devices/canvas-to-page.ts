import { viewMetrics } from '@copra/core/internal';

/** The element around this one as the page is drawn, through slots and shadow roots. */
function drawnParentOf(element: Element): Element | null {
  // The top layer is drawn outside its ancestors' transforms.
  if (element.matches(':is(:fullscreen, :modal, :popover-open)')) return null;
  const root = element.parentNode as Partial<ShadowRoot> | null;
  return element.assignedSlot ?? element.parentElement ?? root?.host ?? null;
}

/** The properties `rotate`, `scale` and `transform` as one matrix, without translation. */
function linearPartOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  const functions: string[] = [];
  if (rotate && rotate !== 'none') {
    const parts = rotate.split(' ');
    const axis = parts.length === 2 ? parts.shift()!.toUpperCase() : parts.length > 2 ? '3d' : '';
    functions.push(`rotate${axis}(${parts.join()})`);
  }
  if (scale && scale !== 'none') functions.push(`scale(${scale.split(' ', 2).join()})`);
  if (transform && transform !== 'none') functions.push(transform);
  const { a, b, c, d } = new DOMMatrix(functions.join(' '));
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

/**
 * Maps canvas pixels, from the bottom left, to the page's client coordinates. It counts the
 * canvas's border and padding, and any 2D CSS transform on it or around it.
 */
export function canvasToPage(canvas: HTMLCanvasElement): DOMMatrix {
  const window = canvas.ownerDocument.defaultView as Window;
  const linear = new DOMMatrix();
  for (let element: Element | null = canvas; element; element = drawnParentOf(element)) {
    const style = window.getComputedStyle(element);
    const transformable = element === canvas || !/^(inline|contents)$/.test(style.display);
    if (transformable) linear.preMultiplySelf(linearPartOf(style));
  }
  const { a, b, c, d } = linear;
  const { offsetWidth: width, offsetHeight: height } = canvas;
  const box = canvas.getBoundingClientRect();
  // Whatever else scales the canvas, such as `zoom`, shows in the size of its box. `offsetWidth` is
  // rounded, so a small difference is no scaling.
  const zoom = (shown: number, across: number, down: number): number => {
    const expected = Math.abs(across) * width + Math.abs(down) * height;
    return Math.abs(shown - expected) < Math.abs(across) + Math.abs(down)
      ? 1
      : shown / expected || 1;
  };
  linear.preMultiplySelf(new DOMMatrix().scale(zoom(box.width, a, c), zoom(box.height, b, d)));
  // The box touches the canvas's corners. This finds the corner that was at the top left.
  const left = box.left - Math.min(0, linear.a * width) - Math.min(0, linear.c * height);
  const top = box.top - Math.min(0, linear.b * width) - Math.min(0, linear.d * height);
  const { paddingLeft, paddingTop } = window.getComputedStyle(canvas);
  const { cssWidth, cssHeight, pixelWidth, pixelHeight } = viewMetrics;
  return new DOMMatrix()
    .translate(left, top)
    .multiply(linear)
    .translate(
      canvas.clientLeft + (parseFloat(paddingLeft) || 0),
      canvas.clientTop + (parseFloat(paddingTop) || 0) + cssHeight,
    )
    .multiply(new DOMMatrix([cssWidth / pixelWidth, 0, 0, -cssHeight / pixelHeight, 0, 0]));
}
