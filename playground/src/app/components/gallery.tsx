import { editedIds, examples, original } from '../state';

export function Gallery() {
  return (
    <nav class="gallery" aria-label="Examples">
      <ol>
        {examples.value.map(({ id, title, hint, thumbnail }, index) => (
          <li key={id}>
            <a href={`#${id}`} title={hint} aria-current={id === original.value?.id && 'page'}>
              <span class="thumbnail" aria-hidden="true">
                {thumbnail ? <img src={thumbnail} alt="" loading="lazy" /> : index + 1}
              </span>
              <span class="gallery-title">
                {title}
                {editedIds.value.has(id) && <small> edited</small>}
              </span>
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}
