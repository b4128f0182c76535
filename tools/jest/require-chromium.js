import { findChromium } from '../browser/chromium.js';

/** Says once how to get Chromium, rather than failing every test for the lack of it. */
export default function requireChromium() {
  try {
    findChromium();
  } catch (error) {
    console.error(`\n${/** @type {Error} */ (error).message}\n`);
    process.exit(1);
  }
}
