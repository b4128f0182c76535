import { input, screen } from 'cc';
import { canvas } from './canvas';

/** How near a finger a press has to be to take hold of it, in CSS pixels. */
const REACH = 22;

class FingerMarker {
  isDown = false;
  private x = 0;
  private y = 0;
  private readonly marker = document.createElement('div');

  constructor(private readonly id: number) {
    this.marker.className = 'finger';
  }

  isUnder({ clientX, clientY }: MouseEvent): boolean {
    return this.isDown && Math.hypot(clientX - this.x, clientY - this.y) <= REACH;
  }

  moveTo({ clientX, clientY }: MouseEvent): void {
    const action = this.isDown ? 'move' : 'start';
    [this.x, this.y, this.isDown] = [clientX, clientY, true];
    this.marker.style.translate = `${clientX}px ${clientY}px`;
    document.body.append(this.marker);
    this.send(action);
  }

  lift(): void {
    if (!this.isDown) return;
    this.isDown = false;
    this.marker.remove();
    this.send('end');
  }

  private send(action: 'start' | 'move' | 'end'): void {
    const box = canvas.getBoundingClientRect();
    const { width, height } = screen.windowSize;
    const x = ((this.x - box.left) / box.width) * width;
    const y = ((box.bottom - this.y) / box.height) * height;
    input.emitter.touch(action, { id: this.id, x, y });
    input.server.pump();
  }
}

/**
 * Makes two fingers of the mouse. The first stays down where the button is released, and later
 * presses are the second. The first can be dragged again, and a click on it lifts it.
 */
export class TwoFingers {
  private enabled = false;
  private readonly resting = new FingerMarker(1);
  private readonly other = new FingerMarker(0);
  private held: FingerMarker | null = null;
  private liftOnRelease = false;

  constructor() {
    this.intercept('mousedown', this.press);
    this.intercept('mousemove', this.move);
    this.intercept('mouseup', this.release);
    // The engine cancels all touches when the focus goes.
    input.server.addListener('focus', ({ focused }) => focused || this.liftAll());
  }

  setEnabled(enabled: boolean): void {
    this.enabled = enabled;
    if (!enabled) this.liftAll();
  }

  private liftAll(): void {
    this.held = null;
    this.other.lift();
    this.resting.lift();
  }

  private intercept(type: `mouse${'down' | 'move' | 'up'}`, handle: (event: MouseEvent) => void) {
    const listener = (event: MouseEvent): void => {
      if (!this.enabled || input.isReplaying) return;
      event.stopImmediatePropagation();
      if (event.button === 0) handle.call(this, event);
    };
    addEventListener(type, listener, { capture: true });
  }

  private press(event: MouseEvent): void {
    this.liftOnRelease = this.resting.isUnder(event);
    this.held = this.resting.isDown && !this.liftOnRelease ? this.other : this.resting;
    if (!this.liftOnRelease) this.held.moveTo(event);
  }

  private move(event: MouseEvent): void {
    if (this.liftOnRelease && this.resting.isUnder(event)) return;
    this.liftOnRelease = false;
    this.held?.moveTo(event);
  }

  private release(): void {
    if (this.held === this.other || this.liftOnRelease) this.held?.lift();
    this.held = null;
  }
}
