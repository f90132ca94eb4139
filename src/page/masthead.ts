import type { Action } from '../grid/input.ts';
import { languageName } from '../grid/text.ts';
import type { Scene } from '../scene/scene.ts';
import { config, named } from './config.ts';
import { button, el, onChange, setAttributes, setText, setVariables } from './dom.ts';
import { icon, logo } from './icons.ts';
import { SHORTCUTS } from './keyboard.ts';
import { send } from './link.ts';
import { setVolume } from './speaker.ts';

const STAFF_HOLD_MS = 3000;
/** The list of languages must not cover the game for the next visitor, or one at the board. */
const LANGUAGES_SHOWN_MS = 20_000;

/** The venue's title, the choice of language, and the volume and mute unless they are locked. */
export class Masthead {
  readonly element: HTMLElement;
  readonly #title = el('h1', { class: 'fit' });
  readonly #slider = el('input', { type: 'range', step: 5, ...named('page.volume') });
  readonly #languages = el('dialog', { class: 'languages', ...named('page.language') });
  readonly #globe: HTMLElement;
  readonly #mute: HTMLElement;
  #closingLanguages: number | undefined;
  #page = '';

  /** One visitor's volume is not left for the next, nor does it outlast the staff's. */
  readonly #resetVolume = onChange(([volume]: [volume: number, visitor: number]) =>
    this.#setVolume(volume),
  );

  constructor(act: (action: Action) => void) {
    const globe = { class: 'round globe', 'aria-haspopup': 'dialog', ...named('page.language') };
    this.#globe = button(globe, () => this.#openLanguages(), icon('globe'));
    const mute = {
      class: 'round mute',
      'aria-keyshortcuts': SHORTCUTS.mute,
      ...named('page.mute'),
    };
    this.#mute = button(mute, () => act('mute'), icon('sound'), icon('muted'));
    this.#slider.addEventListener('input', () => this.#setVolume(this.#slider.valueAsNumber));
    this.#languages.addEventListener('click', () => this.closeLanguages());
    const controls = [this.#globe, this.#slider, this.#mute, this.#languages];
    this.element = el('header', { class: 'masthead' }, staffDoor(), this.#title, ...controls);
  }

  get isChoosingLanguage(): boolean {
    return this.#languages.open;
  }

  configure(): void {
    setText(this.#title, config.title);
    this.#globe.hidden = config.languages.length < 2;
    this.#slider.hidden = this.#mute.hidden = config.lockVolume;
  }

  show({ muted, enabled, visitor, page, screen }: Scene): void {
    setAttributes(this.#mute, { 'aria-pressed': `${muted}`, 'aria-disabled': `${!enabled.mute}` });
    this.#resetVolume([config.volume, visitor]);
    if (page !== this.#page && screen !== 'attract') this.closeLanguages();
    this.#page = page;
  }

  closeLanguages(): void {
    clearTimeout(this.#closingLanguages);
    this.#languages.close();
  }

  #openLanguages(): void {
    const choices = config.languages.map((language) => {
      const state = { 'aria-current': `${language === config.language}` };
      const choose = (): void => {
        send({ type: 'language', language });
        // In attract mode, this is what makes them a visitor, whose leaving switches it back.
        send({ type: 'activity' });
      };
      return button({ lang: language, dir: 'auto', ...state }, choose, ownName(language));
    });
    this.#languages.replaceChildren(el('div', {}, ...choices));
    this.#languages.showModal();
    clearTimeout(this.#closingLanguages);
    this.#closingLanguages = window.setTimeout(() => this.closeLanguages(), LANGUAGES_SHOWN_MS);
  }

  #setVolume(volume: number): void {
    setVolume(volume);
    this.#slider.valueAsNumber = volume;
    setVariables(this.#slider, { share: `${volume}%` });
  }
}

/** What a language's speakers call it. */
function ownName(language: string): string {
  const name = languageName(language, language);
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}

/** The logo, which leads to the staff page when it is held. Nothing shows that it does. */
function staffDoor(): HTMLElement {
  const door = el('span', { class: 'door' }, logo());
  let timer: number | undefined;
  door.addEventListener('pointerdown', () => {
    clearTimeout(timer);
    if (config.staff) timer = window.setTimeout(() => location.assign('staff'), STAFF_HOLD_MS);
  });
  for (const type of ['pointerup', 'pointercancel', 'pointerleave']) {
    door.addEventListener(type, () => clearTimeout(timer));
  }
  return door;
}
