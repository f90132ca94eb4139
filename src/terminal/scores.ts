import { tableOf, type BestScore, type BestScores, type BestTime } from '../grid/record.ts';
import { formatNumber, formatSeconds } from '../grid/text.ts';
import type { Scene } from '../scene/scene.ts';
import { widthOf } from './output/text.ts';
import type { Say } from './texts.ts';

function padding(text: string, texts: readonly string[]): string {
  return ' '.repeat(Math.max(...texts.map(widthOf)) - widthOf(text));
}

/** The table that the menu has open: a line of headings, then today's and all time's places. */
export function tableLines(scene: Scene, scores: BestScores, say: Say, language: string): string[] {
  const {
    game,
    tables: [table],
  } = scene;
  if (!game || !table) return [];
  const result = (entry: BestTime | BestScore): string =>
    'score' in entry
      ? formatNumber(entry.score, language)
      : say('seconds', { seconds: formatSeconds(entry.durationMs, language) });
  const column = (heading: string, period: keyof BestScores): string[] => {
    const entries = tableOf(scores[period], game, table.ranking);
    const results = entries.map(result);
    const places = entries.map((entry) => {
      const text = result(entry);
      return `${(entry.initials ?? '···').padEnd(3)} ${padding(text, results)}${text}`;
    });
    return [heading, ...(places.length > 0 ? places : ['-'])];
  };
  const today = column(say('today'), 'today');
  const allTime = table.ranking === 'daily' ? [] : column(say('all_time'), 'allTime');
  return Array.from({ length: Math.max(today.length, allTime.length) }, (_, place) => {
    const [left = '', right = ''] = [today[place], allTime[place]];
    return `${String(place || '').padStart(2)} ${left}${padding(left, today)}  ${right}`.trimEnd();
  });
}
