// npm run build: brings the static site in dist/ up to date.
import { buildPage, LATER_PARTS, SITE } from './site';

await Promise.all([...LATER_PARTS.values(), buildPage].map((update) => update()));
console.log(`The playground is built, in ${SITE}`);
