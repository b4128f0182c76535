import type { TargetedPointerEvent } from 'preact';
import { changeSettings } from '../state';

const KEY_STEP = 0.1;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function lean(x: number, y: number): void {
  const excess = Math.max(1, Math.hypot(x, y));
  changeSettings({ tilt: { x: x / excess, y: y / excess } });
}

function follow({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  lean((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
}

/** A ball in a dish: the device leans the way that the ball is pulled. */
export function TiltPad({ tilt: { x, y } }: { tilt: { x: number; y: number } }) {
  return (
    <div class="tilt">
      <div
        class="tilt-pad"
        role="application"
        tabIndex={0}
        aria-label="Tilt. The arrow keys lean the device, and Home levels it."
        title="Drag, or use the arrow keys. Double-click to level."
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          follow(event);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
        }}
        onDblClick={() => lean(0, 0)}
        onKeyDown={(event) => {
          const direction = DIRECTIONS[event.key];
          if (direction) lean(x + direction[0] * KEY_STEP, y + direction[1] * KEY_STEP);
          else if (event.key === 'Home') lean(0, 0);
          else return;
          event.preventDefault();
        }}
      >
        <span style={{ left: `${50 + 40 * x}%`, top: `${50 - 40 * y}%` }} />
      </div>
      <output>
        {x.toFixed(1)}, {y.toFixed(1)} g
      </output>
    </div>
  );
}
