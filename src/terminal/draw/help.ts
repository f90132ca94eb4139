import { ACTIONS, type Action } from '../../grid/input.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Box, Canvas, TextStyle } from '../output/canvas.ts';
import { widthOf, wrapped } from '../output/text.ts';
import { ACTION_KEYS, enterSaves, type Command, type ScreenState } from '../state.ts';
import { FAINT, KEY_NAME, SOFT, STRONG } from './theme.ts';

interface KeyHelp {
  readonly keys: string;
  readonly does: string;
  /** What a click on it asks for. */
  readonly command?: Command;
  readonly disabled?: boolean;
}

interface Clickable {
  readonly box: Box;
  readonly command: Command;
}

const GAP = 2;
const WIDEST_PAGE = 78;

function letterRows({ letterKeys }: ScreenState): string[] {
  return [0, 3, 6].map((first) => letterKeys.slice(first, first + 3));
}

function footerLines(state: ScreenState, scene: Scene): readonly (readonly KeyHelp[])[] {
  const { say } = state;
  const quit: KeyHelp = { keys: say('key.ctrl_c'), does: say('does.quit'), command: 'quit' };
  const help: KeyHelp = { keys: '?', does: say('does.help'), command: 'help' };
  if (state.readOnly) return [[], [{ keys: `Q, ${quit.keys}`, does: quit.does }]];
  if (scene.screen === 'closed') return [[], [quit]];
  if (scene.screen === 'initials') {
    const typing = [
      { keys: 'A-Z', does: say('does.type') },
      { keys: say('key.enter'), does: say(enterSaves(state) ? 'does.save' : 'does.press') },
      { keys: say('key.backspace'), does: say('does.erase') },
      { keys: 'Esc', does: say('does.skip') },
    ];
    return [[{ keys: '1-9', does: say('does.nine_keys') }], [...typing, help, quit]];
  }
  const pressing = state.arrowsPress
    ? [
        { keys: say('key.keypad'), does: say('does.arrows_press') },
        { keys: 'Tab', does: say('does.arrows_move') },
      ]
    : [
        { keys: '1-9', does: say('does.keypad') },
        { keys: letterRows(state).join(' '), does: say('does.letters') },
        { keys: `${say('key.arrows')} ${say('key.enter')}`, does: say('does.cursor') },
        ...(scene.offered.includes('menu')
          ? [{ keys: say('key.mouse'), does: say('does.click') }]
          : []),
      ];
  const action = (keys: string, command: Action): KeyHelp[] => {
    const does = say(`does.${command === 'mute' && scene.muted ? 'unmute' : command}`);
    const disabled = !scene.enabled[command];
    // A letter block of the player's own may have taken the key.
    const isShown = scene.offered.includes(command) && !state.letterKeys.includes(keys);
    return isShown && !(disabled && scene.screen === 'attract')
      ? [{ keys, does, command, disabled }]
      : [];
  };
  const actions = Object.entries(ACTION_KEYS).flatMap(([keys, command]) => action(keys, command));
  return [pressing, [...actions, ...action('Esc', 'menu'), help, quit]];
}

function widthOfAll(entries: readonly KeyHelp[]): number {
  return entries.reduce((sum, { keys, does }) => sum + widthOf(`${keys} ${does}`) + GAP, -GAP);
}

/** Drops entries from the end until the line fits, but help and quit last of all. */
function fitted(entries: readonly KeyHelp[], width: number): readonly KeyHelp[] {
  if (entries.length <= 1 || widthOfAll(entries) <= width) return entries;
  const dropped = entries.findLastIndex(({ command }) => command !== 'help' && command !== 'quit');
  return fitted(entries.toSpliced(Math.max(0, dropped), 1), width);
}

/** Draws the keys at the foot of the screen, and returns those that can be clicked. */
export function drawKeyHelp(
  canvas: Canvas,
  box: Box,
  state: ScreenState,
  scene: Scene,
): Clickable[] {
  const buttons: Clickable[] = [];
  const lines = box.height === 0 ? [] : footerLines(state, scene).slice(-box.height);
  for (const [row, line] of lines.entries()) {
    const entries = fitted(line, box.width);
    const y = box.y + row;
    let x = box.x + Math.max(0, (box.width - widthOfAll(entries)) >> 1);
    for (const { keys, does, command, disabled } of entries) {
      const middle = canvas.text(x, y, keys, disabled ? FAINT : KEY_NAME);
      const end = canvas.text(middle + 1, y, does, disabled ? FAINT : SOFT);
      if (command) buttons.push({ box: { x, y, width: end - x, height: 1 }, command });
      x = end + GAP;
    }
  }
  return buttons;
}

/** The keys that work on any terminal, each with a full sentence. */
export function keyGuide(state: ScreenState, offered: readonly Action[] = ACTIONS): KeyHelp[] {
  const { say } = state;
  const [top, middle, bottom] = letterRows(state);
  // A letter block of the player's own may have taken the keys.
  const shortcut = (letters: readonly string[], isOffered: boolean, does: string): KeyHelp[] =>
    isOffered && !letters.some((letter) => state.letterKeys.includes(letter))
      ? [{ keys: letters.join(', '), does }]
      : [];
  const assists = offered.includes('hint') || offered.includes('undo');
  return [
    { keys: `789 ${top}`, does: '' },
    { keys: `456 ${middle}`, does: say('help.cells') },
    { keys: `123 ${bottom}`, does: '' },
    ...shortcut(['N'], offered.includes('start'), say('help.start')),
    ...shortcut(['K'], offered.includes('colour'), say('help.colour')),
    ...shortcut(['H', 'U'], assists, say('help.assist')),
    ...shortcut(['M'], true, say('help.mute')),
    ...(offered.includes('menu') ? [{ keys: 'Esc', does: say('does.menu') }] : []),
    { keys: say('key.ctrl_c'), does: say('does.quit') },
  ];
}

/** A page in place of the game, whose clock keeps running. */
export function drawHelpPage(
  canvas: Canvas,
  state: ScreenState,
  { clock, rules, warning, offered, menuHelp }: Scene,
): void {
  const { say } = state;
  const guide = [
    ...keyGuide(state, offered),
    { keys: say('key.arrows'), does: say('help.arrows') },
    ...(offered.includes('menu') && !menuHelp
      ? [{ keys: say('key.mouse'), does: say('help.mouse') }]
      : []),
    { keys: 'Tab', does: say('help.tab') },
  ];
  const width = Math.min(WIDEST_PAGE, canvas.columns);
  const keyColumn = GAP + Math.max(...guide.map(({ keys }) => widthOf(keys)));
  const lines: { keys: string; text: string; indent: number; style: TextStyle }[] = [];
  const add = (keys: string, words: string): void => {
    const [indent, style] = keys ? [keyColumn, SOFT] : [0, STRONG];
    const [first = '', ...rest] = wrapped(words, width - indent);
    lines.push({ keys, text: first, indent, style });
    lines.push(...rest.map((text) => ({ keys: '', text, indent, style })));
  };
  const urgent = clock?.running ? say('help.clock', { seconds: clock.seconds }) : '';
  add('', `${say('help.close')} ${warning ?? urgent}`);
  add('', '');
  for (const { keys, does } of guide) add(keys, does);
  for (const rule of ['', ...rules, ...(menuHelp ? [menuHelp] : [])]) add('', rule);

  const x = (canvas.columns - width) >> 1;
  const top = Math.max(0, (canvas.rows - lines.length) >> 1);
  for (const [row, { keys, text, indent, style }] of lines.entries()) {
    canvas.text(x, top + row, keys, KEY_NAME);
    canvas.text(x + indent, top + row, text, style);
  }
}
