import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { COVER_MS } from '../grid/input.ts';
import { languageName } from '../grid/text.ts';
import type { Scene } from '../scene/scene.ts';
import { AboutText } from './about.tsx';
import { usePage } from './context.ts';
import { Dialog } from './dialog.tsx';
import { Icon, Logo } from './icons.tsx';
import { SHORTCUTS } from './keyboard.ts';
import { setVolume } from './speaker.ts';

/** Counted from the last scroll. */
const ABOUT_SHOWN_MS = 90_000;

/** What the caller of `showPage` may put in the masthead. These views can call `usePage`. */
export interface MastheadSlots {
  readonly logo?: ComponentChildren;
  /** More buttons, with any dialogs that they open. */
  readonly buttons?: ComponentChildren;
  /** Called when a player has set the volume. */
  readonly onVolume?: (percent: number) => void;
}

type MastheadProps = MastheadSlots & { scene?: Scene; connected: boolean };

/** The venue's title, the choice of language, and the volume and mute unless they are locked. */
export function Masthead(props: MastheadProps): VNode {
  const { scene, connected, logo = <Logo />, buttons, onVolume } = props;
  const { title, languages, about } = usePage().config;
  return (
    <header class="masthead">
      {logo}
      <h1 class="fit">{title}</h1>
      {buttons}
      {scene && connected && about && <AboutButton scene={scene} />}
      {scene && connected && languages.length > 1 && <LanguageChoice scene={scene} />}
      {scene && <SoundControls scene={scene} onVolume={onVolume} />}
    </header>
  );
}

function SoundControls({ scene, onVolume }: MastheadSlots & { scene: Scene }): VNode | null {
  const { muted, enabled, visitor } = scene;
  const { config, text, act } = usePage();
  const [percent, setPercent] = useState(config.volume);
  // A new visitor, or a change of the setting, resets the volume.
  useLayoutEffect(() => setPercent(config.volume), [config.volume, visitor]);
  useLayoutEffect(() => setVolume(percent), [percent]);
  if (config.lockVolume) return null;
  return (
    <>
      <input
        type="range"
        step={5}
        value={percent}
        style={{ '--share': `${percent}%` }}
        aria-label={text('page.volume')}
        onInput={({ currentTarget }) => setPercent(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => onVolume?.(currentTarget.valueAsNumber)}
      />
      <button
        class="round mute"
        aria-label={text('page.mute')}
        aria-keyshortcuts={SHORTCUTS.mute}
        aria-pressed={muted}
        aria-disabled={!enabled.mute}
        onClick={() => act('mute')}
      >
        <Icon name="sound" />
        <Icon name="muted" />
      </button>
    </>
  );
}

/** A dialog pauses the game. It closes when it is left alone, or the game goes on without it. */
function useDialog(
  { page, screen, paused }: Scene,
  shownMs: number,
): [isOpen: boolean, open: () => void, close: () => void] {
  const { send } = usePage();
  const [opened, setOpened] = useState<{ page: string; screen: string } | null>(null);
  const stillAttracts = screen === 'attract' && opened?.screen === screen;
  const isOpen = opened !== null && (opened.page === page || stillAttracts);
  const close = (): void => setOpened(null);
  useLayoutEffect(() => {
    if (!isOpen) return close();
    const timer = setTimeout(close, shownMs);
    return () => clearTimeout(timer);
  }, [isOpen, opened]);
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    send({ type: 'cover', covered: true });
    return () => send({ type: 'cover', covered: false });
  }, [isOpen]);
  useLayoutEffect(() => {
    if (!paused) close();
  }, [paused]);
  return [isOpen, () => setOpened({ page, screen }), close];
}

function AboutButton({ scene }: { scene: Scene }): VNode {
  const { config, text } = usePage();
  const [isOpen, open, close] = useDialog(scene, ABOUT_SHOWN_MS);
  const label = text('page.about');
  return (
    <>
      <button class="round" aria-haspopup="dialog" aria-label={label} onClick={open}>
        <Icon name="about" />
      </button>
      {isOpen && (
        <Dialog
          class="about"
          aria-label={label}
          onClose={close}
          onClick={({ target, currentTarget }) => target === currentTarget && close()}
        >
          <div tabIndex={0} onScroll={open}>
            <AboutText nodes={config.about ?? []} />
          </div>
          <button onClick={close}>{text('page.close')}</button>
        </Dialog>
      )}
    </>
  );
}

function LanguageChoice({ scene }: { scene: Scene }): VNode {
  const { config, text, send } = usePage();
  const [isOpen, open, close] = useDialog(scene, COVER_MS);

  function choice(language: string): VNode {
    const choose = (): void => {
      send({ type: 'language', language });
      // In attract mode this starts a visit, at whose end the language is reset.
      send({ type: 'activity' });
    };
    return (
      <button
        lang={language}
        dir="auto"
        aria-current={language === config.language}
        onClick={choose}
      >
        {ownName(language)}
      </button>
    );
  }

  const label = text('page.language');
  return (
    <>
      <button class="round globe" aria-haspopup="dialog" aria-label={label} onClick={open}>
        <Icon name="globe" />
      </button>
      {isOpen && (
        <Dialog class="languages" aria-label={label} onClick={close} onClose={close}>
          <div>{config.languages.map(choice)}</div>
        </Dialog>
      )}
    </>
  );
}

/** What a language's speakers call it. */
function ownName(language: string): string {
  const name = languageName(language, language);
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}
