import { addSystem, Change, ChangeQueue, perGame } from '@copra/core/internal';

/** Text that has to be measured again when a font arrives. */
interface MeasuredText {
  markForUpdateRenderData(): void;
}

export interface QueuedLabel extends MeasuredText {
  updateRenderData(): void;
}

function layOut(label: QueuedLabel): void {
  label.updateRenderData();
}

/** The enabled labels. Each is laid out once for all that a frame's scripts have done to it. */
export const labels = /* @__PURE__ */ perGame(() => {
  const queue = new ChangeQueue<QueuedLabel>(Change.Size);
  const enabled = new Set<MeasuredText>();
  const refreshAll = (): void => enabled.forEach((label) => label.markForUpdateRenderData());
  const fonts = (globalThis.document as Document | undefined)?.fonts;
  let fontCount = fonts?.size;
  const flush = (): void => {
    // Adding a font that has already loaded fires no event.
    if (fonts?.size !== fontCount) refreshAll();
    fontCount = fonts?.size;
    queue.drain(layOut);
  };
  fonts?.addEventListener('loadingdone', refreshAll);
  addSystem(
    {
      // Layouts and widgets need the labels' sizes before they arrange, and may then change them.
      arrange: flush,
      draw: flush,
      dispose: () => fonts?.removeEventListener('loadingdone', refreshAll),
    },
    -1,
  );
  return { queue, enabled, flush };
});
