import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { ImportContext, SourceFile } from '../importer';

/** The file that a model names by a URI relative to itself. */
export function findLinked(
  uri: string,
  model: SourceFile,
  context: ImportContext,
): SourceFile | undefined {
  const folder = posix.dirname(model.path);
  // Some exporters do not encode their URIs.
  return context.find(posix.join(folder, unescape(uri))) ?? context.find(posix.join(folder, uri));
}

/** A picture's path is often one on the artist's computer, so its name is also looked for near the model. */
export function findPicture(
  uri: string,
  model: SourceFile,
  context: ImportContext,
): SourceFile | undefined {
  const linked = findLinked(uri, model, context);
  if (linked) return linked;
  const stem = (path: string) => posix.parse(path.replaceAll('\\', '/')).name.toLowerCase();
  const wanted = stem(unescape(uri));
  const fits = ({ path }: SourceFile) =>
    stem(path) === wanted && /\.(png|jpe?g|tga|webp|bmp)$/i.test(path);
  const folder = posix.dirname(model.path);
  const beside = folder.includes('/') ? posix.dirname(folder) : folder;
  return context.filesIn(folder).find(fits) ?? context.filesIn(beside).find(fits);
}
