import { B2 } from '../grid/cell.ts';
import type { Action } from '../grid/input.ts';
import type { BestScores } from '../grid/record.ts';
import type { Scene } from '../scene/scene.ts';
import type { PageConfig, ServerMessage } from './protocol.ts';
import { Board, createConfetti } from './board.ts';
import { createCard } from './card.ts';
import { applyConfig, config, saying, text } from './config.ts';
import { el, setAttributes, setText } from './dom.ts';
import { fitTexts } from './fit.ts';
import { logo } from './icons.ts';
import { InitialsEntry } from './initials.ts';
import { listenToKeyboard } from './keyboard.ts';
import { keepConnected, send, sendActivity, viewOnly } from './link.ts';
import { Masthead } from './masthead.ts';
import { createMessage, createNarrator, createNotices, createWarning } from './messages.ts';
import { createControls, createHeading, createStats, viewOnlyNotice } from './panel.ts';
import { playTune, setAsleep, stopTune } from './speaker.ts';
import { dropStrayTaps, keepScreenAwake, onBlankTap, preventAccidents } from './unattended.ts';

let scene: Scene | undefined;
let scores: BestScores | undefined;
let wasConnected = false;
let outdated = false;

const board = new Board();
const masthead = new Masthead(act);
const initials = new InitialsEntry();
const above = [masthead, createHeading(), createStats()];
const onStage = [board, createConfetti(), createNotices()];
const card = createCard(() => scores);
const below = [
  createMessage(),
  createWarning(),
  card,
  initials,
  createControls(act),
  createNarrator(),
];
/** Stands alone while there is no game: before the link is up, and outside the hours. */
const waiting = el('p', { role: 'status', class: 'fit' });
const square = el('div', { class: 'square' }, ...onStage.map((part) => part.element));
const main = el(
  'main',
  {},
  ...above.map((part) => part.element),
  el('div', { class: 'stage' }, square),
  ...below.map((part) => part.element),
  viewOnlyNotice(),
  el('p', { id: 'keyboard-help', class: 'unseen', ...(!viewOnly && saying('page.keyboard_help')) }),
  el('div', { class: 'waiting' }, logo(), waiting),
);

function draw(): void {
  const isClosed = scene?.screen === 'closed';
  if (scene) setText(waiting, isClosed ? scene.message : '');
  else setText(waiting, text(wasConnected ? 'page.reconnecting' : 'page.connecting'));
  setAttributes(main, {
    'data-link': scene ? 'up' : 'down',
    'data-calm': config.calm,
    'data-view-only': viewOnly,
    'data-dimmed': scene?.dimmed === true && !isClosed,
  });
  if (scene) {
    const ending = (scene.screen === 'round' && scene.ending) || '';
    setAttributes(main, { 'data-screen': scene.screen, 'data-ending': ending });
    for (const part of [...above, ...onStage, ...below]) part.show(scene);
  }
  fitTexts();
}

function configure(next: PageConfig): void {
  applyConfig(next);
  masthead.configure();
  draw();
}

function showScene(next: Scene): void {
  if (next.muted) stopTune();
  setAsleep(next.screen === 'closed');
  // A board that was out of view, as it may be beside initials, has lost the focus.
  const before = scene?.screen ?? 'closed';
  const arriving = before !== next.screen && (before === 'closed' || before === 'initials');
  const focused = document.activeElement;
  scene = viewOnly ? { ...next, message: next.watcherMessage, warning: null } : next;
  wasConnected = true;
  draw();
  // The focus would otherwise be lost with a button that is put away.
  if (arriving || !focused?.isConnected || focused.closest('[hidden]')) board.focus();
}

function receive(message: ServerMessage): void {
  // After an upgrade, this copy of the page may not understand the rest.
  if (message.type === 'hello') outdated = message.build !== config.build;
  if (message.type === 'hello' && outdated) location.reload();
  if (outdated) return;
  if (message.type === 'config') configure(message.config);
  if (message.type === 'scene') showScene(message.scene);
  if (message.type === 'tune') playTune(message.tune);
  if (message.type === 'scores') {
    scores = message.scores;
    draw();
  }
}

function showLinkLost(): void {
  board.holds.releaseAll();
  masthead.closeLanguages();
  scene = undefined;
  draw();
}

/** Under "Press any key", a key or a touch with no job of its own counts as a press. */
function anyKey(): void {
  if (scene?.prompting) send({ type: 'press', cell: B2 });
}

function act(action: Action): void {
  if (scene?.enabled[action]) {
    send({ type: action });
    if (action === 'start' || action === 'menu') board.focus();
  } else if (scene?.prompting) anyKey();
  // The arcade says why not, such as that there is nothing to take back.
  else if (action === 'undo' || action === 'hint') send({ type: action });
}

document.body.append(main);
configure(config);
keepConnected(receive, showLinkLost);
listenToKeyboard({ board, initials, act, anyKey, scene: () => scene });
dropStrayTaps(() => `${scene?.page} ${masthead.isChoosingLanguage}`);
onBlankTap(anyKey);
// Last, so that an event which has just sent a press sends nothing more.
for (const type of ['click', 'keydown', 'input']) window.addEventListener(type, sendActivity);
window.addEventListener('resize', () => fitTexts(true));
document.fonts.addEventListener('loadingdone', () => fitTexts(true));
preventAccidents();
keepScreenAwake();
