import { useSignal } from '@preact/signals';
import { isCompact, isWide } from '../media';
import { encodeLink } from '../share-link';
import { messageOf } from '../site';
import { notify, original, source } from '../state';
import { isDark, toggleTheme } from '../theme';
import { Button, Dialog } from './controls';
import { Gallery } from './gallery';

function ShareDialog({ link, onClose }: { link: string; onClose(): void }) {
  const result = useSignal('');
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      result.value = 'Copied.';
    } catch {
      result.value = 'The browser would not copy it. Select the link and copy it yourself.';
    }
  };
  return (
    <Dialog title="Share this script" class="share" onClose={onClose}>
      <p>The whole script is in the link. Nothing is uploaded, and it runs only after a click.</p>
      <div class="share-link">
        <input
          type="text"
          readOnly
          autoFocus
          aria-label="Link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button label="Copy" look="primary" onClick={copy} />
      </div>
      <p role="status">{result}</p>
    </Dialog>
  );
}

export function Header() {
  const browsing = useSignal(false);
  const link = useSignal<string | null>(null);
  const share = () =>
    encodeLink(source.value).then(
      (hash) => (link.value = new URL(hash, location.href).href),
      (error) => notify(messageOf(error)),
    );
  return (
    <header class="masthead">
      <div class="brand">
        <img src="logo.svg" alt="" width="28" height="28" />
        <strong>Copra</strong> <span>Playground</span>
      </div>
      {isWide.value ? (
        <p class="tagline">
          Cocos Creator scripts on three.js and Rapier, with no editor to install
        </p>
      ) : (
        <Button label="Scripts" icon="grid" onClick={() => (browsing.value = true)} />
      )}
      <Button
        label={isDark.value ? 'Switch to light' : 'Switch to dark'}
        icon={isDark.value ? 'sun' : 'moon'}
        look="icon"
        onClick={toggleTheme}
      />
      <Button
        label="Share"
        icon="share"
        look={isCompact.value ? 'icon' : 'primary'}
        disabled={!original.value}
        onClick={share}
      />
      {browsing.value && (
        <Dialog title="Scripts" class="browse" onClose={() => (browsing.value = false)}>
          <Gallery onCreate={() => (browsing.value = false)} />
        </Dialog>
      )}
      {link.value && <ShareDialog link={link.value} onClose={() => (link.value = null)} />}
    </header>
  );
}
