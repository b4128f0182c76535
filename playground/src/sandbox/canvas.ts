export let canvas = document.querySelector('canvas')!;

let pinned: { width: number; height: number } | null = null;

/** A canvas keeps its first WebGL context, so a context of another kind needs a new one. */
export function renewCanvas(): void {
  const used = canvas;
  used.replaceWith((canvas = used.cloneNode() as HTMLCanvasElement));
}

function fit(): void {
  if (!pinned) return void Object.assign(canvas.style, { width: '', height: '', transform: '' });
  const { width, height } = pinned;
  const scale = Math.min(innerWidth / width, innerHeight / height);
  const [x, y] = [(innerWidth - scale * width) / 2, (innerHeight - scale * height) / 2];
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
}

/** Holds the canvas at a size, scaled to fit the frame; or, with null, lets it fill the frame. */
export function pinCanvas(size: typeof pinned): void {
  pinned = size;
  fit();
  addEventListener('resize', fit);
}

/** A frame in another process can run scripts before it has been told its size. */
export async function laidOut(): Promise<void> {
  while (innerWidth === 0 || canvas.clientWidth === 0) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
