import { B2, cellFrom, CELLS, LETTER_BLOCK, parseCell, type Cell } from '../../grid/cell.ts';
import { INITIALS_LENGTH, SAVE_KEY, type PlayerInput } from '../../grid/input.ts';
import {
  ACTION_KEYS,
  enterSaves,
  openOffer,
  yesKey,
  type Command,
  type ScreenState,
} from '../state.ts';
import type { Direction, MouseReport, NamedKey, TerminalEvent } from './events.ts';
import { KeyReleases } from './releases.ts';

/** What keys and the mouse can do beyond changing the screen's own state. */
interface ControlEffects {
  send(input: PlayerInput): void;
  quit(): void;
  suspend(): void;
  redraw(): void;
  /** What is drawn at a place on the screen. */
  targetAt(x: number, y: number): Cell | Command | undefined;
}

const ARROWS: Readonly<Record<Direction, readonly [rows: number, columns: number]>> = {
  up: [-1, 0],
  down: [1, 0],
  left: [0, -1],
  right: [0, 1],
};

/** Y and Z change places on the keyboards of Germany and much of central Europe. */
const QWERTZ_BLOCK = LETTER_BLOCK.replace('Z', 'Y');

/** Turns keys and mouse reports into a player's inputs. */
export class Controls {
  readonly #state: ScreenState;
  readonly #effects: ControlEffects;
  readonly #releases = new KeyReleases((input) => this.#send(input));
  /** Set once the terminal has shown that it has separate codes for the keypad and the arrows. */
  #keypadIsDistinct = false;
  /** The letter blocks that work. Whichever was used last is the one shown. */
  readonly #blocks: readonly string[];
  /** Whether the key being handled has sent anything. */
  #hasSent = false;

  constructor(state: ScreenState, effects: ControlEffects) {
    this.#state = state;
    this.#effects = effects;
    const { letterKeys } = state;
    this.#blocks = letterKeys === LETTER_BLOCK ? [letterKeys, QWERTZ_BLOCK] : [letterKeys];
  }

  handle(event: TerminalEvent): void {
    const name = event.kind === 'key' ? event.name : undefined;
    if (name === 'quit' || name === 'suspend' || name === 'redraw') {
      this.#releaseMouse();
      this.#effects[name]();
    } else if (event.kind === 'focus') {
      this.#state.focused = event.focused;
      if (!event.focused) this.#releaseMouse();
    } else if (this.#state.readOnly) {
      const isQ = event.kind === 'character' && event.character.toUpperCase() === 'Q';
      if (isQ || name === 'escape') this.#effects.quit();
    } else if (event.kind === 'mouse' && event.action !== 'down') this.#onMouse(event);
    else {
      this.#hasSent = false;
      this.#onPress(event);
      // Moving the cursor or reading the help shows that the player is still there.
      if (!this.#hasSent) this.#send({ type: 'activity' });
    }
  }

  #onPress(event: Exclude<TerminalEvent, { kind: 'focus' }>): void {
    if (this.#state.helpShown) this.#state.helpShown = false;
    else if (event.kind === 'mouse') this.#onMouse(event);
    else if (event.kind === 'character') this.#onCharacter(event.character.toUpperCase());
    else if (event.kind === 'arrow') this.#onArrow(event.direction);
    else if (event.kind === 'keypad') this.#onKeypad(event.cell, event.certain);
    else this.#onNamedKey(event.name);
  }

  /** Lets go of a held cell, when the button's release will not be reported. */
  #releaseMouse(): void {
    const cell = this.#state.held;
    if (cell === null) return;
    this.#state.held = null;
    this.#send({ type: 'up', cell });
  }

  #onMouse({ action, x, y }: MouseReport): void {
    const target = this.#effects.targetAt(x, y);
    if (action !== 'move') this.#releaseMouse();
    if (typeof target === 'string' && action === 'down') this.#execute(target);
    if (target === undefined && action === 'down') this.#anyKey();
    this.#state.cursorShown = typeof target === 'number';
    if (typeof target !== 'number') return;
    this.#state.cursor = target;
    if (action !== 'down') return;
    this.#state.held = target;
    this.#send({ type: 'down', cell: target });
  }

  #onCharacter(character: string): void {
    const state = this.#state;
    const block = [state.letterKeys, ...this.#blocks].find((keys) => keys.includes(character));
    const cell = block ? CELLS[block.indexOf(character)] : parseCell(character);
    const command = character === '?' ? 'help' : ACTION_KEYS[character];
    const offer = openOffer(state);
    if (state.scene?.screen === 'initials' && /[A-Z]/.test(character)) {
      this.#typeInitials(state.typedInitials + character);
    } else if (offer && character === yesKey(state)) {
      state.offer = null;
      offer.onYes();
    } else if (character === ' ') this.#pressAtCursor();
    else if (cell !== undefined) {
      state.letterKeys = block ?? state.letterKeys;
      state.arrowsPress = false;
      this.#press(cell);
    } else if (command) this.#execute(command);
    else this.#anyKey();
  }

  #onNamedKey(name: NamedKey): void {
    const state = this.#state;
    if (name === 'escape') this.#onEscape();
    else if (name === 'enter' && enterSaves(state)) this.#press(SAVE_KEY);
    else if (name === 'enter') this.#pressAtCursor();
    else if (state.scene?.prompting) this.#anyKey();
    else if (name === 'tab') state.arrowsPress = !state.arrowsPress;
    else if (name === 'backspace' && state.typedInitials !== '')
      this.#typeInitials(state.typedInitials.slice(0, -1));
  }

  #onEscape(): void {
    const state = this.#state;
    if (state.scene?.screen === 'initials') this.#send({ type: 'initials', text: '' });
    else if (state.offer) state.offer = null;
    else this.#execute('menu');
  }

  #typeInitials(typed: string): void {
    const text = typed.slice(0, INITIALS_LENGTH);
    this.#state.typedInitials = text;
    this.#send({ type: 'letters', text });
  }

  /** Some terminals send keypad arrows as plain arrows. The keypad's other keys show that it is in use. */
  #onKeypad(cell: Cell, certain: boolean): void {
    this.#keypadIsDistinct ||= certain;
    this.#state.arrowsPress = !this.#keypadIsDistinct;
    this.#press(cell);
  }

  #onArrow(direction: Direction): void {
    const state = this.#state;
    if (state.arrowsPress) this.#press(cellFrom(B2, ...ARROWS[direction]));
    else if (state.scene?.screen === 'attract') this.#anyKey();
    else {
      state.cursor = cellFrom(state.cursor, ...ARROWS[direction]);
      state.cursorShown = true;
    }
  }

  /** A hidden cursor is shown first, so that nothing unseen is pressed. */
  #pressAtCursor(): void {
    const state = this.#state;
    const presses = state.cursorShown || state.scene?.prompting;
    state.cursorShown = true;
    state.arrowsPress = false;
    if (presses) this.#sendPress(state.cursor);
  }

  /** Under "Press any key", a key or a click with no job of its own counts as a press. */
  #anyKey(): void {
    if (this.#state.scene?.prompting) this.#send({ type: 'press', cell: B2 });
  }

  #press(cell: Cell): void {
    this.#state.cursor = cell;
    this.#state.cursorShown = false;
    this.#sendPress(cell);
  }

  #sendPress(cell: Cell): void {
    if (this.#state.scene?.usesReleases) this.#releases.type(cell);
    else this.#send({ type: 'press', cell });
  }

  #execute(command: Command): void {
    const { scene } = this.#state;
    this.#releaseMouse();
    if (command === 'help') this.#state.helpShown = true;
    else if (command === 'quit') this.#effects.quit();
    else if (scene?.prompting && !scene.enabled[command]) this.#anyKey();
    else this.#send({ type: command });
  }

  #send(input: PlayerInput): void {
    this.#hasSent = true;
    this.#effects.send(input);
  }
}
