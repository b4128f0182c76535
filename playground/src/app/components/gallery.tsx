import { library } from '../library';
import { OWN_PREFIX } from '../open-script';
import { examples, original } from '../state';
import { createScript } from '../workspace';
import { Button } from './controls';

function OwnScripts({ onCreate }: { onCreate?(): void }) {
  // The edits to an example that has left the gallery are listed too.
  const own = [...library.scripts.value].filter(
    ([id]) => !examples.value.some((it) => it.id === id),
  );
  const create = () => {
    createScript();
    onCreate?.();
  };
  return (
    <>
      <header>
        <h2>My scripts</h2>
        <Button label="New" icon="plus" title="Start a script of your own" onClick={create} />
      </header>
      <ol class="own" aria-label="My scripts">
        {own.map(([id, { name = id }]) => (
          <li key={id}>
            <a href={OWN_PREFIX + id} aria-current={id === original.value?.id && 'page'}>
              {name}
            </a>
          </li>
        ))}
      </ol>
    </>
  );
}

export function Gallery({ onCreate }: { onCreate?(): void }) {
  return (
    <nav class="gallery" aria-label="Scripts">
      <OwnScripts onCreate={onCreate} />
      <header>
        <h2>Examples</h2>
        <a
          href="sample/index.html"
          target="_blank"
          title="Play a Cocos Creator project that copra build has built"
        >
          Sample project ↗
        </a>
      </header>
      <ol aria-label="Examples">
        {examples.value.map(({ id, title, hint, thumbnail }, index) => (
          <li key={id}>
            <a href={`#${id}`} title={hint} aria-current={id === original.value?.id && 'page'}>
              <span class="thumbnail" aria-hidden="true">
                {thumbnail ? <img src={thumbnail} alt="" loading="lazy" /> : index + 1}
              </span>
              <span class="gallery-title">
                {title}
                {library.scripts.value.has(id) && <small> edited</small>}
              </span>
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}
