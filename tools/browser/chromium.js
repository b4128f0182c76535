import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/snap/bin/chromium',
  '/opt/google/chrome/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

const HOW_TO_GET_IT = `Install Chromium or Chrome:
  Debian   sudo apt install chromium
  Ubuntu   sudo snap install chromium
  Fedora   sudo dnf install chromium
  macOS    brew install --cask google-chrome
or set CHROMIUM to the path of its executable.`;

/** WebGL 2 in software, the same colours on every machine, and no traffic of Chromium's own. */
export const CHROMIUM_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--force-color-profile=srgb',
  // Compositing the page through software WebGL would cost more than the scenes do.
  '--disable-gpu-compositing',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

/**
 * The browser's path: from `CHROMIUM`, then `PATH`, then the usual places.
 *
 * @throws If there is none, saying how to get one.
 */
export function findChromium({ CHROMIUM, PATH = '' } = process.env) {
  const onPath = (/** @type {string} */ command) =>
    PATH.split(delimiter).map((folder) => join(folder, command));
  const candidates = CHROMIUM
    ? [CHROMIUM, ...onPath(CHROMIUM)]
    : [...COMMANDS.flatMap(onPath), ...USUAL_PLACES];
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  const problem = CHROMIUM
    ? `CHROMIUM is set to ${CHROMIUM}, but there is no such file.`
    : 'The browser tests need Chromium, and none was found.';
  throw new Error(`${problem}\n${HOW_TO_GET_IT}`);
}
