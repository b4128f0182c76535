import { director, screen } from '@copra/cc';
import type { Node } from '@copra/cc';
import { findTapPoint, pathOf, seededRandom, touchListeners } from '@copra/cc/internal';
import type { TestGame } from '@copra/cc/testing';

interface Point {
  x: number;
  y: number;
}

/** How many nodes are tried before a tap goes to a random place instead. */
const MAX_TRIES = 30;

/** Plays as a restless person would. The seed and the game alone decide what it does. */
export class RandomPlayer {
  readonly counts = { taps: 0, drags: 0, keys: 0 };
  private readonly random: () => number;
  private readonly held = new Set<string>();
  /** By scene and path, so that nodes which have not been tried come first. */
  private readonly visits = new Map<string, number>();

  constructor(
    private readonly host: TestGame,
    private readonly keys: readonly string[],
    seed: number,
    private readonly isOver: () => boolean,
  ) {
    // Another sequence than that of Math.random, which has the same seed.
    this.random = seededRandom(~seed);
  }

  /** Does one thing, and then waits a little. */
  async act(): Promise<void> {
    const choice = this.random();
    if (this.keys.length > 0 && this.random() < 0.45) await this.pressKey();
    else if (choice < 0.5) await this.press(this.findListener() ?? this.anywhere(), 2);
    else if (choice < 0.6) await this.press(this.anywhere(), 2);
    else if (choice < 0.7) await this.press(this.anywhere(), 60);
    else await this.drag(this.findListener() ?? this.anywhere());
    await this.wait(this.random() < 0.1 ? 90 : 20);
  }

  private below(count: number): number {
    return Math.floor(this.random() * count);
  }

  private anywhere(): Point {
    const { width, height } = screen.windowSize;
    return { x: this.below(width), y: this.below(height) };
  }

  private findListener(): Point | undefined {
    const nameOf = (node: Node): string => `${director.getScene()?.name} ${pathOf(node)}`;
    const ranked = touchListeners()
      .map((node) => ({ node, rank: (this.visits.get(nameOf(node)) ?? 0) + 2 * this.random() }))
      .sort((a, b) => a.rank - b.rank);
    for (const { node } of ranked.slice(0, MAX_TRIES)) {
      const point = findTapPoint(node);
      // One that cannot be reached moves back too, or it would stay ahead of all others.
      const wait = typeof point === 'string' ? 0.1 : 1;
      this.visits.set(nameOf(node), (this.visits.get(nameOf(node)) ?? 0) + wait);
      if (typeof point !== 'string') return point;
    }
    return undefined;
  }

  private async wait(mostFrames: number): Promise<void> {
    for (let left = this.below(mostFrames); left > 0 && !this.isOver(); left--) {
      await this.host.stepAsync();
    }
  }

  /** The left button also makes touches, so it reaches both kinds of listener. */
  private async mouse(action: 'down' | 'move' | 'up', { x, y }: Point): Promise<void> {
    if (!this.isOver()) await this.host.mouse(action, x, y);
  }

  private async press(point: Point, mostFrames: number): Promise<void> {
    this.counts.taps++;
    await this.mouse('move', point);
    await this.mouse('down', point);
    await this.wait(mostFrames);
    await this.mouse('up', point);
  }

  private async drag(from: Point): Promise<void> {
    this.counts.drags++;
    const to = (this.random() < 0.3 && this.findListener()) || this.anywhere();
    await this.mouse('move', from);
    await this.mouse('down', from);
    for (let step = 1, steps = 3 + this.below(20); step <= steps; step++) {
      const share = step / steps;
      await this.mouse('move', {
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      });
    }
    await this.mouse('up', to);
  }

  /** A key may stay down during later actions. */
  private async pressKey(): Promise<void> {
    const key = this.keys[this.below(this.keys.length)];
    if (!this.held.has(key)) {
      this.counts.keys++;
      this.held.add(key);
      await this.host.key('down', key);
      await this.wait(30);
    }
    for (const each of [...this.held]) {
      if (this.random() < 0.3 || this.isOver()) continue;
      this.held.delete(each);
      await this.host.key('up', each);
    }
  }
}
