import { bundle, useBrowser } from '../../../tools/browser';
import { wav } from './sounds';

const open = useBrowser();
const files = { '/beep.wav': wav(0.3, 880), '/music.wav': wav(31, 440) };

/** Gives the page `listen()`, which measures what reaches the speakers. */
function tapSpeakers() {
  const { connect } = AudioNode.prototype;
  let analyser;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      window.context = this.context;
      analyser ??= new AnalyserNode(this.context, { fftSize: 2048, smoothingTimeConstant: 0 });
      connect.call(this, analyser);
    }
    return connect.call(this, to);
  };
  window.listen = () => {
    const [samples, bins] = [new Float32Array(2048), new Float32Array(1024)];
    if (window.context?.state !== 'running') return { peak: 0, hertz: 0 };
    analyser.getFloatTimeDomainData(samples);
    analyser.getFloatFrequencyData(bins);
    const hertz = (bins.indexOf(Math.max(...bins)) * window.context.sampleRate) / 2048;
    return { peak: Math.max(...samples), hertz };
  };
}

/**
 * Starts a game with a looping source. Playwright's own calls count as user gestures, which would
 * allow sound, so `run` goes through the protocol.
 */
async function start(address, head = '') {
  const tab = await open({
    url: '/page.html',
    viewport: { width: 100, height: 100 },
    hasTouch: true,
    files: {
      ...files,
      ...(await bundle('packages/audio/test/page.ts')),
      '/page.html': `<!doctype html>${head}<canvas></canvas>`,
    },
    beforeLoad: (page) => page.addInitScript(tapSpeakers),
  });
  const run = async (code) => {
    const expression = `(async () => { ${code} })()`;
    const answer = await tab.cdp.send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (answer.exceptionDetails) throw new Error(answer.result.description);
    return answer.result.value;
  };
  const until = (condition) =>
    run(`for (let i = 0; i < 400; i++) {
      const { peak, hertz } = listen();
      if (${condition}) return;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    throw new Error(${JSON.stringify(`Never true: ${condition} `)} + JSON.stringify(listen()));`);
  const hear = (tone, level) =>
    until(`Math.abs(hertz - ${tone}) < 30 && Math.abs(peak - ${level}) < 0.02`);
  const tap = async () => {
    await tab.touch('start', { id: 0, x: 20, y: 20 });
    await tab.touch('end');
  };
  await run(`await (await import('/main.js')).start(${JSON.stringify(address)})`);
  return { tab, run, until, hear, tap };
}

const pause = 'await new Promise((resolve) => setTimeout(resolve, 500));';
const setHidden = (hidden) => `
  Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
  Object.defineProperty(document, 'visibilityState', { value: '${hidden ? 'hidden' : 'visible'}', configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));`;

test.each([
  ['decoded', '/beep.wav', 880, 1],
  ['streamed', '/music.wav', 440, 0],
])(
  'a %s loop waits for the first tap, and comes back after each break',
  async (_, url, tone, mode) => {
    const { tab, run, until, hear, tap } = await start(url);
    const status = 'return [source.clip.loadMode, source.playing, listen().peak, events]';
    expect(await run(pause + status)).toEqual([mode, false, 0, []]);
    await tap();
    await hear(tone, 0.5);
    await run(`${pause} source.volume = 0.5`);
    await hear(tone, 0.25);

    await run(setHidden(true));
    await until('peak === 0 && !source.playing');
    await run(setHidden(false));
    await hear(tone, 0.25);
    // As the system does for a phone call.
    await run('await context.suspend()');
    await hear(tone, 0.25);
    expect(await run('return events')).toEqual(['started']);

    const place = await run('source.pause(); return source.currentTime');
    await until('peak === 0');
    expect(await run('source.play(); return source.currentTime')).toBeCloseTo(place, 1);
    await hear(tone, 0.25);
    await run('game.end()');
    await until('context.state === "closed"');
    expect(tab.errors).toEqual([]);
  },
);

test('a page that may not connect plays from a data URL, to the end and as a one-shot', async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="connect-src 'none'; media-src 'none'">`;
  const { tab, run, until, hear, tap } = await start(
    `data:audio/wav;base64,${wav(1, 660).toString('base64')}`,
    policy,
  );
  await tap();
  await hear(660, 0.5);
  await run('source.loop = false');
  await until('peak === 0 && events.join() === "started,ended"');
  await run('source.playOneShot(source.clip, 0.2)');
  await hear(660, 0.1);
  const seconds = 'return (await source.getPCMData(0)).length / (await source.getSampleRate())';
  expect(await run(seconds)).toBeCloseTo(1);
  expect(tab.errors).toEqual([]);
});
