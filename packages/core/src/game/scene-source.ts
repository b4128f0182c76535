import { Scene } from '../scene/node/scene';

export type SceneProgress = (completed: number, total: number, item: unknown) => void;

/** A place where `director.loadScene` finds scenes. It calls back later, and outside any frame. */
export interface SceneSource {
  has(name: string): boolean;
  /** Its saved scenes, with addresses such as `db://assets/menu.scene`. */
  list?(): { url: string; uuid: string }[];
  /** `done` gets the scene, or else what went wrong. */
  load(name: string, done: (cause: unknown, scene?: Scene) => void): void;
  preload(
    name: string,
    onProgress: SceneProgress | undefined,
    done: (error: Error | null) => void,
  ): void;
}

/** Fills a new scene, which starts running once it returns or its promise resolves. */
export type SceneBuilder = (scene: Scene) => unknown;

/** The scenes of `director.registerScene`. Each is built, and then run, at the end of a frame. */
export class SceneBuilders implements SceneSource {
  private readonly builders = new Map<string, SceneBuilder>();

  constructor(private readonly afterFrame: (task: () => void) => void) {}

  add(name: string, build: SceneBuilder): void {
    this.builders.set(name, build);
  }

  has(name: string): boolean {
    return this.builders.has(name);
  }

  load(name: string, done: (cause: unknown, scene?: Scene) => void): void {
    const build = this.builders.get(name) as SceneBuilder;
    const scene = new Scene(name);
    const launch = (): void => done(null, scene);
    const fail = (cause: unknown): void => {
      scene.destroy();
      done(cause);
    };
    this.afterFrame(() => {
      let building;
      try {
        building = build(scene) as Partial<PromiseLike<unknown>> | undefined;
      } catch (cause) {
        return fail(cause);
      }
      if (typeof building?.then !== 'function') return launch();
      building.then(
        () => this.afterFrame(launch),
        (cause) => this.afterFrame(() => fail(cause)),
      );
    });
  }

  preload(name: string, onProgress: SceneProgress | undefined, done: (error: null) => void): void {
    this.afterFrame(() => {
      onProgress?.(1, 1, name);
      done(null);
    });
  }
}
