import { isDeepStrictEqual } from 'node:util';
import { html } from 'hono/html';
import { isPlayable, MAX_GAMES } from '../arcade/config.ts';
import { CELL_NAMES, CELLS } from '../grid/cell.ts';
import { languageName } from '../grid/text.ts';
import { SHIPPED_LANGUAGES } from '../languages/index.ts';
import { formatSpans } from '../store/hours/spans.ts';
import type { SettingName } from '../store/settings/settings.ts';
import { DAY_NAMES } from '../store/hours/week.ts';
import { hoursInWords, weekOf, WEEKDAYS } from '../venue/calendar.ts';
import { closedNow } from '../venue/hours.ts';
import type { SettingsHost, StaffHost } from './host.ts';
import { gameName, section, table, type StaffPage } from './html.ts';
import { checkboxes, radioButtons, settingsForm, slider, textField } from './settings-form.ts';
import type { Control, Group } from './settings-form.ts';

type Host = SettingsHost & Pick<StaffHost, 'games' | 'board' | 'health'>;

const GAMES_ADVICE = `Tick at least one game, and at most ${MAX_GAMES}.`;

function languages({ loaded }: Host): Group {
  const named = (['kiosk.language', 'kiosk.languages'] as const).flatMap((name) => {
    const { value, withoutStaff } = loaded.values.get(name) ?? {};
    return [withoutStaff, value].flat().map(String);
  });
  const choices = [...new Set([...named, ...SHIPPED_LANGUAGES])]
    .map((tag) => [tag, languageName(tag, 'en')] as const)
    .sort(([, a], [, b]) => a.localeCompare(b));
  return {
    title: 'Language',
    controls: [
      radioButtons('kiosk.language', 'First language', choices),
      checkboxes('kiosk.languages', 'Languages that visitors may choose', choices),
    ],
  };
}

/** Each game's box says so if the board cannot play it. */
function gamesGroup(host: Host): Group {
  const { faults } = host.health();
  const { board, play } = host.settings;
  const deadKeys = CELLS.filter(
    (cell) => board.deadKeys.includes(cell) || faults.some(({ key }) => key === CELL_NAMES[cell]),
  );
  const abilities = { deadKeys, colour: host.board.lighting !== 'lamps' };
  const games = [...host.games];
  // A board that can play none of its games offers them all.
  const leavesOut = games.some(
    ([entry, game]) => play.games.includes(entry) && isPlayable(game, abilities),
  );
  const keys = deadKeys.map((cell) => CELL_NAMES[cell]).join(', ');
  const choices = games.map(([entry, game]) => {
    const name = gameName(host, game.id);
    if (isPlayable(game, abilities)) return [entry, name];
    const needsKeys = isPlayable(game, { ...abilities, deadKeys: [] });
    const cause = needsKeys
      ? `${keys} ${deadKeys.length > 1 ? 'are' : 'is'} out of use`
      : 'the keys have no colours';
    return [entry, `${name} (${leavesOut ? 'off the menu' : 'on screen only'}: ${cause})`];
  });
  const menu = { ...checkboxes('play.games', 'Games in the menu', choices), advice: GAMES_ADVICE };
  return { title: 'Games', controls: [menu] };
}

export function settingsPage(host: Host): StaffPage {
  const hasMenu = host.settings.play.position === null && host.settings.puzzles.length === 0;
  const mute = Object.entries({ false: 'Sound on', true: 'Muted' });
  const controls = [
    radioButtons('sound.mute', 'The screen and the board', mute),
    slider('sound.volume', "The screen's volume", 0),
    slider('light.brightness', "The keys' brightness", 1),
  ];
  const groups = (): Group[] => [
    { title: 'Sound and light', controls },
    ...(hasMenu ? [gamesGroup(host)] : []),
    languages(host),
  ];
  return { title: 'Settings', ...settingsForm(host, groups) };
}

function hoursField(name: SettingName, label: string, hint?: string): Control {
  return { ...textField(name, label, hint), whenEmpty: 'none' };
}

export function hoursPage(host: Host): StaffPage {
  const help =
    'Write 10:00-17:00 or closed, with a comma between two spans or dates. An empty day shows in grey what it gets. A date without a year, month first, counts every year.';
  const groups = (): Group[] => {
    const week = weekOf(host.settings.hours).map(formatSpans);
    const controls = [
      hoursField('hours.daily', 'Every day'),
      ...WEEKDAYS.map((day, n) => hoursField(`hours.${day}`, DAY_NAMES[n] ?? day, week[n])),
      textField('hours.closed_on', 'Closed on', '12-25, YYYY-MM-DD to YYYY-MM-DD'),
      textField('hours.dates', 'Dates with their own hours', 'YYYY-MM-DD = 10:00-14:00'),
    ];
    return [{ title: 'Opening hours', help, controls }];
  };
  const form = settingsForm(host, groups);
  async function act(typed: URLSearchParams): Promise<string> {
    const before = host.settings.hours;
    const answer = await form.act(typed);
    // "Close now" lasts until the hours next open, which may just have changed.
    const [{ hours }, now] = [host.settings, new Date()];
    const byStaff = host.loaded.values.get('hours.closed_until')?.source.layer === 'staff';
    const isClosed = byStaff && hours.closedUntil !== null && new Date(hours.closedUntil) > now;
    if (isClosed && !isDeepStrictEqual(hours, before)) {
      await host.saveChanges({
        'hours.closed_until': closedNow(hours, now).closedUntil ?? 'none',
      });
    }
    return answer;
  }
  const show: StaffPage['show'] = async (typed) => {
    const rows = hoursInWords(host.settings.hours).map(({ days, hours }) => [days, hours]);
    return html`${[section('In force', table(['Days', 'Hours'], rows)), await form.show(typed)]}`;
  };
  return { title: 'Hours', show, act };
}
