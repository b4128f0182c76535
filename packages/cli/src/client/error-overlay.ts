import { mapStack } from '@copra/cc/internal';

const MAX_ERRORS = 20;
const LINES_AROUND = 2;

const STYLE = `
section { position: fixed; inset: 12px 12px auto; z-index: 2147483647; max-width: 860px; max-height: 60vh; margin: auto;
  overflow: auto; border-top: 3px solid #ff8a85; border-radius: 8px; background: #15181ef5; color: #e9ebef;
  box-shadow: 0 12px 40px #000a; font: 13px/1.5 ui-monospace, monospace; overflow-wrap: anywhere }
button { position: sticky; top: 10px; float: right; margin: 10px; padding: 3px 10px; border: 1px solid #3a414e;
  border-radius: 6px; background: #1d2129; color: inherit; font: inherit; cursor: pointer }
article { padding: 12px 16px; border-bottom: 1px solid #282d37 }
small, summary { color: #a5adbb; font-size: 12px }
h2 { margin: 2px 0; color: #ff8a85; font-size: 14px; white-space: pre-wrap }
b { color: #84b2ff; font-weight: 400 }
pre { margin: 6px 0; overflow-x: auto; color: #a5adbb; font: inherit; tab-size: 4 }
mark { background: #ff8a8526; color: #fff }
`;

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Lists errors over the game, each once, with the line of the script that caused it. */
export class ErrorOverlay {
  /** The text of the project's scripts, by path. */
  sources: Record<string, string> = {};
  private readonly host = Object.assign(element('div'), { id: 'copra-errors' });
  private readonly panel = element('section');
  private readonly shown = new Set<string>();

  constructor() {
    const close = element('button', 'Close');
    close.onclick = () => this.host.remove();
    this.panel.role = 'alert';
    this.panel.append(close);
    this.host.attachShadow({ mode: 'open' }).append(element('style', STYLE), this.panel);
  }

  show(error: unknown, context: string): void {
    const message = String(error);
    const stack = error instanceof Error ? mapStack(error.stack ?? '') : '';
    const place = this.findPlace(`${message}\n${stack}`);
    const key = `${message} ${place?.path} ${place?.line}`;
    if (this.shown.has(key) || this.shown.size >= MAX_ERRORS) return;
    this.shown.add(key);

    const article = element('article', element('small', context), element('h2', message));
    if (place) article.append(element('b', `${place.path}:${place.line}`), this.excerpt(place));
    if (stack)
      article.append(element('details', element('summary', 'Stack'), element('pre', stack)));
    this.panel.append(article);
    document.body.append(this.host);
  }

  /** The first line of a project's script that a text names. */
  private findPlace(text: string): { path: string; line: number } | undefined {
    const paths = Object.keys(this.sources);
    for (const [, before, line] of text.matchAll(/^(.*?\.[cm]?[jt]s):(\d+)/gm)) {
      const path = paths.find((each) => before.endsWith(each));
      if (path) return { path, line: Number(line) };
    }
    return undefined;
  }

  private excerpt({ path, line }: { path: string; line: number }): HTMLElement {
    const first = Math.max(1, line - LINES_AROUND);
    const lines = this.sources[path].split(/\r?\n/).slice(first - 1, line + LINES_AROUND);
    const rows = lines.map((text, index) => {
      const row = `${String(first + index).padStart(4)} | ${text.slice(0, 200)}\n`;
      return first + index === line ? element('mark', row) : row;
    });
    return element('pre', ...rows);
  }
}
