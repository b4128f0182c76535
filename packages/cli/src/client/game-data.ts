// What the commands give to their pages.
import type { Manifest } from '@copra/cc/internal';
import type { CompiledScripts } from '@copra/project/internal';

/** The parts of the engine that a game needs. */
export interface Features {
  physics: 'rapier' | 'builtin' | false;
  physics2d: 'box2d' | 'builtin' | false;
  draws3d: boolean;
  gestures: boolean;
  placeholders: boolean;
}

/** The dev server's `game.json`. It has an `error` if the project cannot be opened at all. */
export type DevGame =
  | { error: string }
  | {
      manifest: Manifest;
      scene: string;
      features: Features;
      scripts: CompiledScripts;
      /** The text of the project's scripts, by path. */
      sources: Record<string, string>;
      /** The broken files that the game needs, as messages. */
      problems: string[];
    };

/** All that a built game needs before it starts, beside its code. */
export interface BuiltGame {
  manifest: Manifest;
  scene: string;
  /** Where a file of the manifest lies, if it lies in a pack: the pack's path, start and end. */
  packed: Record<string, [string, number, number]>;
}

/** Where a built game's files are: beside the page, or inside it. */
export type GameSource =
  | {
      /** The path of the `BuiltGame`. */
      index: string;
      wasm?: string;
      /** The bytes of each file that the first scene waits for, by path. */
      sizes: Record<string, number>;
    }
  /** The id of the element that holds them. */
  | { element: string };

/** A single-file build is one pack, which starts with this line of JSON. */
export interface EmbeddedIndex {
  game: BuiltGame;
  /** The start and end of Rapier's WASM in the pack. */
  wasm?: [number, number];
}
