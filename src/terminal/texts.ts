import { fillText, type Texts, type TextValues } from '../grid/text.ts';

/** The terminal's own texts, in English. Those inside a scene arrive already translated. */
export const TERMINAL_TEXTS = {
  'terminal.simulator': 'simulator',
  'terminal.board_connected': 'board connected',
  'terminal.board_missing': 'board missing',
  'terminal.muted': 'muted',
  'terminal.paused': 'paused',
  'terminal.seconds': '{seconds} s',
  'terminal.today': 'Today',
  'terminal.all_time': 'All time',
  'terminal.seconds_left': '{seconds} s left',
  'terminal.attract': 'Press any of the nine keys to play.',
  'terminal.answers': '{key} yes, Esc no',

  // Written on a key of the board, so a short word each.
  'terminal.mark.refused': 'no',
  'terminal.mark.hint': 'hint',
  'terminal.mark.mistake': 'mistake',
  'terminal.mark.selected': 'selected',
  'terminal.mark.line': 'line',
  'terminal.mark.destination': 'go',
  'terminal.mark.last': 'last',

  'terminal.key.arrows': 'Arrows',
  'terminal.key.backspace': 'Backspace',
  'terminal.key.ctrl_c': 'Ctrl-C',
  'terminal.key.enter': 'Enter',
  'terminal.key.keypad': 'Keypad',
  'terminal.key.mouse': 'Mouse',

  // At the foot of the screen, each after the name of its key.
  'terminal.does.keypad': 'keypad',
  'terminal.does.letters': 'letters',
  'terminal.does.cursor': 'cursor',
  'terminal.does.click': 'click or hold',
  'terminal.does.arrows_press': 'with Num Lock off: arrows press',
  'terminal.does.arrows_move': 'arrows move the cursor',
  'terminal.does.nine_keys': 'or a click works the nine keys',
  'terminal.does.start': 'start',
  'terminal.does.colour': 'colour',
  'terminal.does.hint': 'hint',
  'terminal.does.undo': 'undo',
  'terminal.does.mute': 'mute',
  'terminal.does.unmute': 'unmute',
  'terminal.does.menu': 'menu',
  'terminal.does.help': 'help',
  'terminal.does.quit': 'quit',
  'terminal.does.type': 'type',
  'terminal.does.save': 'save',
  'terminal.does.press': 'press',
  'terminal.does.erase': 'erase',
  'terminal.does.skip': 'skip',

  'terminal.help.close': 'Any key closes this help.',
  'terminal.help.clock': 'The clock is running: {seconds} s left.',
  'terminal.help.cells': 'press the cell in the same place',
  'terminal.help.start': 'start a new round',
  'terminal.help.colour': 'change the colour of the lights',
  'terminal.help.assist': 'hint, undo; the game then stays off the best scores',
  'terminal.help.mute': 'mute or unmute',
  'terminal.help.arrows': 'move the cursor, which marks what Enter or Space would change',
  'terminal.help.mouse': 'click a cell, or hold it down for the menu',
  'terminal.help.tab':
    'With Num Lock off, many terminals send keypad 8 4 6 2 as arrows. Keypad 7 9 5 1 3 ' +
    'make arrows press cells, Enter gives them back to the cursor, and Tab switches.',
} as const satisfies Record<`terminal.${string}`, string>;

type Unprefixed<Id> = Id extends `terminal.${infer Rest}` ? Rest : never;
type TerminalTextId = Unprefixed<keyof typeof TERMINAL_TEXTS>;

/** Gives a text by its id, less the `terminal.`. */
export type Say = (id: TerminalTextId, values?: TextValues) => string;

export function sayIn(language = 'en', texts: Texts = {}): Say {
  return (id, values) =>
    fillText(texts[`terminal.${id}`] ?? TERMINAL_TEXTS[`terminal.${id}`], values, language);
}
