import { createRef, render } from 'preact';
import { B2 } from '../grid/cell.ts';
import type { Action } from '../grid/input.ts';
import { fillText, formatNumber } from '../grid/text.ts';
import type { Scene } from '../scene/scene.ts';
import type { BoardHandle } from './board.tsx';
import { PageContext, type PageTools } from './context.ts';
import { fitTexts } from './fit.ts';
import { handleKey } from './keyboard.ts';
import { Layout, type PageState } from './layout.tsx';
import type { MastheadSlots } from './masthead.tsx';
import type { ClientMessage, LinkMessage, PageConfig, PageLink } from './protocol.ts';
import { playTune, setAsleep, stopTune } from './speaker.ts';
import { dropStrayTaps, onBlankTap } from './taps.ts';

/** The game is told this often, at most, that someone is there who presses nothing. */
const ACTIVITY_MS = 1000;

/** Shows the game behind `link` in `root`. Call it once: it takes the window's keys and taps. */
export function showPage(
  root: HTMLElement,
  link: PageLink,
  config: PageConfig,
  slots: MastheadSlots = {},
): void {
  const board = createRef<BoardHandle>();
  let state: PageState = { connected: false, viewOnly: false };
  let sentAt = -Infinity;
  const liveScene = (): Scene | undefined => (state.connected ? state.scene : undefined);

  /** Draws at once, so that the narrator sees every scene and the focus can follow. */
  function update(change: Partial<PageState> = {}): void {
    state = { ...state, ...change };
    const tools: PageTools = {
      config,
      text: (id, values) => fillText(config.texts[id], values, config.language),
      number: (value) => formatNumber(value, config.language),
      send,
      act,
    };
    render(
      <PageContext.Provider value={tools}>
        <Layout {...state} board={board} slots={slots} />
      </PageContext.Provider>,
      root,
    );
    fitTexts();
  }

  function configure(next: PageConfig): void {
    config = next;
    document.title = config.title;
    document.documentElement.lang = config.language;
    document.documentElement.dir = config.direction;
    for (const [name, colour] of Object.entries(config.colours ?? {})) {
      document.documentElement.style.setProperty(name, colour);
    }
    update();
  }

  function showScene(next: Scene): void {
    if (next.muted) stopTune();
    setAsleep(next.screen === 'closed');
    // These two screens can hide the board, which then loses the focus.
    const before = liveScene()?.screen ?? 'closed';
    const arriving = before !== next.screen && (before === 'closed' || before === 'initials');
    const focused = document.activeElement;
    const scene = state.viewOnly ? { ...next, message: next.watcherMessage, warning: null } : next;
    update({ scene, connected: true });
    // A button that is removed or hidden passes the focus to the board too.
    const removed = !focused?.isConnected && document.activeElement === document.body;
    if (arriving || removed || focused?.closest('[hidden]')) board.current?.focus();
  }

  function receive(message: LinkMessage): void {
    if (message.type === 'hello') update({ viewOnly: message.viewOnly });
    if (message.type === 'config') configure(message.config);
    if (message.type === 'scene') showScene(message.scene);
    if (message.type === 'scores') update({ scores: message.scores });
    if (message.type === 'tune') playTune(message.tune);
    if (message.type === 'lost') {
      board.current?.holds.releaseAll();
      // The end of a held note would never come.
      stopTune();
      update({ connected: false });
    }
  }

  function send(message: ClientMessage): void {
    if (state.viewOnly) return;
    sentAt = performance.now();
    link.send(message);
  }

  /** Under "Press any key", a key or a touch with no job of its own counts as a press. */
  function anyKey(): void {
    if (liveScene()?.prompting) send({ type: 'press', cell: B2 });
  }

  function act(action: Action): void {
    const scene = liveScene();
    if (scene?.enabled[action]) {
      send({ type: action });
      if (action === 'start' || action === 'menu') board.current?.focus();
    } else if (scene?.prompting) anyKey();
    // The arcade says why not, such as that there is nothing to take back.
    else if (action === 'undo' || action === 'hint') send({ type: action });
  }

  window.addEventListener('keydown', (event) => {
    const scene = liveScene();
    if (scene && board.current) handleKey(event, { board: board.current, scene, act, anyKey });
  });
  dropStrayTaps(() => `${liveScene()?.page} ${root.querySelector('dialog[open]') !== null}`);
  onBlankTap(anyKey);
  // Last, so that an event which has just sent a press sends nothing more.
  for (const type of ['click', 'keydown', 'input']) {
    window.addEventListener(type, () => {
      if (performance.now() - sentAt > ACTIVITY_MS) send({ type: 'activity' });
    });
  }
  window.addEventListener('resize', () => fitTexts(true));
  document.fonts.addEventListener('loadingdone', () => fitTexts(true));
  configure(config);
  link.open(receive);
}
