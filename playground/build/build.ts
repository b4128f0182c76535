// npm run build: brings the static site in dist/ up to date.
import { buildSite } from './site';

const site = await buildSite(process.argv.includes('--preview') ? 'preview' : 'release');
console.log(`The playground is built, in ${site}`);
