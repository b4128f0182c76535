/* global devtools */

/** Every byte allocated during `work`, collected since or not, by the file that allocated it. */
async function allocationsByFile(work) {
  await devtools('HeapProfiler.startSampling', {
    samplingInterval: 512,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  work();
  const { profile } = await devtools('HeapProfiler.stopSampling');
  const bytes = new Map();
  const visit = ({ callFrame, selfSize, children }, caller) => {
    // A built-in function has no file, and is put down to its caller.
    const url = callFrame.url || caller;
    if (url) bytes.set(url, (bytes.get(url) ?? 0) + selfSize);
    for (const child of children) visit(child, url);
  };
  visit(profile.head, '');
  return bytes;
}

/** The bytes that `work` allocates outside three.js, which must have a file of its own. */
export async function garbageOutsideThree(work) {
  let total = 0;
  for (const [url, bytes] of await allocationsByFile(work)) {
    const source = await (await fetch(url)).text();
    if (!source.includes('isWebGLRenderer = ')) total += bytes;
  }
  return total;
}
