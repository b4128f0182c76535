// npm run build: fills each package's dist/.
import { PACKAGES } from '../lib/packages.js';
import { buildScripts, compile, link } from './steps.js';

compile();
for (const name of PACKAGES) await link(name, `packages/${name}/dist`);
await buildScripts('packages/cc/dist/index.js', 'packages/cc/dist');
console.log(`Built ${PACKAGES.join(', ')}.`);
