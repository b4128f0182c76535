import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const HOT_GLOBALS =
  'Math, Number, Array, Object, Map, Set, String, Symbol, Float32Array, Float64Array, ' +
  'Int32Array, Uint8Array, Uint16Array, Uint32Array';

/** Node's test environment, made quicker, which fails a test that leaves a game running. */
export default class CopraEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    // A sandbox looks each global up through a slow interceptor. Lexical names go around it.
    if (this.context) runInContext(`const { ${HOT_GLOBALS} } = globalThis;`, this.context);
  }

  /**
   * An `afterEach` in the set-up file would run before the test file's own, which may be the one
   * that ends the game.
   *
   * @param {{ name: string, test: { errors: unknown[] } }} event
   */
  handleTestEvent(event) {
    if (event.name !== 'test_done') return;
    try {
      /** @type {(() => void) | undefined} */ (this.global.expectNoGameRunning)?.();
    } catch (error) {
      event.test.errors.push(error);
    }
  }
}
