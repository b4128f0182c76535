// npm run build: writes the whole site afresh into dist/.
import { buildSite } from './site';

await buildSite({ fresh: !process.argv.includes('--if-needed') });
