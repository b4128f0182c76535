import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ImportedProject } from '@copra/project';

interface ScriptText {
  path: string;
  words: Set<string>;
  /** Whether a class in it extends another class than Component. */
  inherits: boolean;
}

/** What the text of the scripts says without running them. In doubt, a name counts as present. */
export class ScriptTexts {
  readonly #byClassId = new Map<string, ScriptText>();
  readonly #allText: string;

  constructor({ root, scripts }: ImportedProject) {
    const texts = scripts.map(({ path, classId }) => {
      const text = readFileSync(join(root, path), 'utf8').replace(/^\s*\/\/.*/gm, '');
      const words = new Set(text.match(/[\p{ID_Continue}$]+/gu));
      const inherits = /\bextends\s+(?!(cc\.)?Component\b)\S/.test(text);
      this.#byClassId.set(classId, { path, words, inherits });
      return text;
    });
    this.#allText = texts.join('\n');
  }

  pathOf(classId: string): string | undefined {
    return this.#byClassId.get(classId)?.path;
  }

  mayHaveMethod(classId: string, method: string): boolean {
    const script = this.#byClassId.get(classId)!;
    return script.words.has(method) || (script.inherits && this.mentions(method));
  }

  mayExtend(classId: string, base: string): boolean {
    const script = this.#byClassId.get(classId);
    return !!script?.inherits && script.words.has(base);
  }

  mentions(name: string): boolean {
    return this.#allText.includes(name);
  }
}
