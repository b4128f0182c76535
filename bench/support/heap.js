/** The bytes that are alive, on the JavaScript heap and in typed arrays. */
export function liveBytes() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
