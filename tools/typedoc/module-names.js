import { Converter } from 'typedoc';

/**
 * Names each module as users import it: `core/src` is `@copra/core`, and `cc/src/env` is `cc/env`.
 *
 * @param {import('typedoc').Application} app
 */
export function load(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children ?? []) {
      module.name = module.name.replace('/src', '').replace(/^(?!cc)/, '@copra/');
    }
  });
}
