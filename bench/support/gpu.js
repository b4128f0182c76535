/** Reading a pixel waits for the GPU, whose work must not spill into anyone's timed turn. */
export function waitForGpu({ renderer }) {
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}
