import { html } from 'hono/html';
import type { BestScore, BestTables, BestTime } from '../grid/record.ts';
import { formatSeconds } from '../grid/text.ts';
import { rankingOf } from '../scores/entry.ts';
import { readGames, setHidden, summaryOf, type NamedGame } from '../store/journal/scores.ts';
import type { StaffHost } from './host.ts';
import { gameName, section, table, type Html, type StaffPage } from './html.ts';

type Host = Pick<StaffHost, 'settings' | 'games' | 'journal' | 'log'>;

const TABLE_NAMES = { time: 'times', turns: 'turns', score: 'scores', daily: 'daily puzzle' };

function row(entry: BestTime | BestScore, index: number): readonly (Html | string)[] {
  const { id, at } = entry;
  const initials = entry.initials ?? '–';
  const result = 'score' in entry ? String(entry.score) : `${formatSeconds(entry.durationMs)} s`;
  return [
    `${index + 1}. ${initials}`,
    result,
    at.slice(0, 10),
    html`<button name="hide" value="${id}" aria-label="Hide ${initials}, ${result}">Hide</button>`,
  ];
}

function tables(host: Host, period: string, best: BestTables): Html[] {
  return best.tables
    .filter(({ rows }) => rows.length > 0)
    .map(({ game, by, rows }) =>
      section(
        `${period}: ${gameName(host, game)}, ${TABLE_NAMES[by]}`,
        html`<form method="post">${table(['Who', 'Result', 'Day', 'Hide'], rows.map(row))}</form>`,
      ),
    );
}

function resultOf(game: NamedGame): string {
  const score = game.campaign?.total ?? (rankingOf(game) === 'time' ? undefined : game.score);
  const isTimed = score === undefined || game.ranking === 'daily';
  return isTimed ? `${formatSeconds(game.durationMs)} s` : String(score);
}

function hiddenEntries(host: Host, games: readonly NamedGame[]): Html {
  const rows = games.map((game) => {
    const [initials, result] = [game.initials || 'No initials', resultOf(game)];
    return [
      html`${initials}, ${result}<br />${gameName(host, game.game)}, ${game.at.slice(0, 10)}`,
      html`<button name="unhide" value="${game.id}" aria-label="Bring back ${initials}, ${result}">
        Bring back
      </button>`,
    ];
  });
  const entries = table(['Entry', 'Show'], rows);
  return section('Hidden, latest first', html`<form method="post">${entries}</form>`);
}

export function scoresPage(host: Host): StaffPage {
  /** Finding a game reads the whole journal, so each is looked for once. */
  const known = new Map<string, NamedGame | undefined>();
  async function gamesWith(ids: readonly string[]): Promise<NamedGame[]> {
    const missing = new Set(ids.filter((id) => !known.has(id)));
    const found = missing.size > 0 ? await readGames(host.settings.dataDir, missing) : [];
    for (const id of missing) known.set(id, undefined);
    for (const game of found) known.set(game.id, game);
    return ids.flatMap((id) => known.get(id) ?? []);
  }

  return {
    title: 'Scores',
    async show() {
      const allTime = { from: null, to: null };
      const { best, hidden } = await summaryOf(await host.journal.reading(), allTime);
      const sections = [
        ...tables(host, 'Today', best.today),
        ...tables(host, 'All time', best.allTime),
      ];
      const none = section('Best scores', html`<p>There are none yet.</p>`);
      const games = await gamesWith(hidden.toReversed());
      return html`${[sections.length > 0 ? sections : none, hidden.length > 0 && hiddenEntries(host, games)]}`;
    },
    async act(form) {
      const hiding = form.has('hide');
      const reference = form.get(hiding ? 'hide' : 'unhide') ?? '';
      const warn = (text: string): void => host.log(text);
      const { id } = await setHidden(host.settings.dataDir, reference, hiding, { warn });
      await host.journal.refresh();
      host.log(`staff ${hiding ? 'hid' : 'brought back'} game ${id}`);
      // Its initials may have been given since it was last looked for.
      if (hiding) known.delete(id);
      const [game] = await gamesWith([id]);
      const entry = game ? `${game.initials || 'The entry'} with ${resultOf(game)}` : `Entry ${id}`;
      return hiding ? `${entry} is hidden. It can be brought back below.` : `${entry} is back.`;
    },
  };
}
