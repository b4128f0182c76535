import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { Button } from '../../../../packages/cli/src/client/inspector/views/button';

export { Button };

interface DialogProps {
  title: string;
  class: string;
  children: ComponentChildren;
  onClose(): void;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, children, onClose, class: name }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = () => dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={name}
      aria-labelledby={heading}
      onClose={onClose}
      onClick={({ target }) => {
        if (target === dialog.current || (target as Element).closest('a')) close();
      }}
    >
      <div class="dialog-body">
        <header>
          <h2 id={heading}>{title}</h2>
          <Button label="Close" icon="close" look="icon" onClick={close} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

interface DeleteButtonProps {
  /** What follows the word Delete. */
  what: string;
  disabled?: boolean;
  onDelete(): void;
}

/** Asks before it deletes. */
export function DeleteButton({ what, disabled, onDelete }: DeleteButtonProps) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const confirm = () => {
    close();
    onDelete();
  };
  return (
    <>
      <Button
        label={`Delete ${what}`}
        icon="trash"
        look="icon"
        disabled={disabled}
        onClick={() => setAsking(true)}
      />
      {asking && (
        <Dialog title={`Delete ${what}?`} class="confirm" onClose={close}>
          <p>This cannot be undone.</p>
          <footer>
            <Button label="Keep" onClick={close} />
            <Button label="Delete" look="primary" onClick={confirm} />
          </footer>
        </Dialog>
      )}
    </>
  );
}

/** Hosts an element that lives outside Preact, and keeps its state while it is not shown. */
export function Mount({ element, class: name }: { element: HTMLElement; class: string }) {
  const adopt = (host: HTMLElement | null): void => {
    if (host && element.parentNode !== host) host.append(element);
  };
  return <div class={name} ref={adopt} />;
}

interface SplitterProps {
  label: string;
  /** The direction in which it moves. */
  axis: 'x' | 'y';
  /** The share of its parent that lies before it. */
  percent: number;
  onMove(percent: number): void;
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
};

export function Splitter({ label, axis, percent, onMove }: SplitterProps) {
  const move = (to: number) => onMove(Math.min(80, Math.max(30, to)));
  return (
    <div
      class={`splitter splitter-${axis}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === 'x' ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round(percent)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        const { left, top, width, height } = currentTarget.parentElement!.getBoundingClientRect();
        move(100 * (axis === 'x' ? (clientX - left) / width : (clientY - top) / height));
      }}
      onKeyDown={(event) => {
        if (!(event.key in KEY_STEPS)) return;
        event.preventDefault();
        move(percent + KEY_STEPS[event.key]);
      }}
    />
  );
}
