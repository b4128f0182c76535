import type { ScriptSettings } from '../imported-project';
import { parseIfValid, walk } from './syntax-tree';

export type FieldSettings = Pick<ScriptSettings, 'useDefineForClassFields' | 'allowDeclareFields'>;

/**
 * Cocos compiles with Babel. There, a field with no initializer is set to undefined if it has a
 * decorator or if `allowDeclareFields` is on, and is otherwise only a type. esbuild decides this by
 * `useDefineForClassFields` alone. This edits the fields for which the two differ, within their lines.
 */
export function withCocosFields(source: string, settings: FieldSettings): string {
  const { useDefineForClassFields, allowDeclareFields } = settings;
  if (useDefineForClassFields && allowDeclareFields) return source;
  const tree = parseIfValid(source);
  if (!tree) return source;

  const edits: { start: number; end: number; text: string }[] = [];
  walk(tree, (node) => {
    if (node.type !== 'ClassProperty' || node.value || node.declare || node.abstract) return;
    const isKept = allowDeclareFields || Boolean(node.decorators?.length);
    if (isKept === useDefineForClassFields) return;
    const [start, end] = [node.start!, node.end!];
    if (isKept) {
      const at = source[end - 1] === ';' ? end - 1 : end;
      edits.push({ start: at, end, text: ' = void 0;' });
    } else {
      edits.push({
        start,
        end,
        text: source.slice(start, end).replace(/./g, ' ').replace(' ', ';'),
      });
    }
  });
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source);
}
