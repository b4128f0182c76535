/**
 * Counts the edits to textures and sprite frames. An asset notes the count of its latest, so that
 * drawing can find what is out of date without assets keeping lists of their users.
 */
export const assetEdits = { count: 0 };
