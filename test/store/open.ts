import { onTestFinished } from 'vitest';
import { withDocumentedTables } from '../../src/scores/documented.ts';
import { Journal } from '../../src/store/journal/journal.ts';
import { journalFile } from '../../src/store/journal/file.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A fully loaded journal, with its warnings and a wall clock to set. */
export async function open(dataDir = scratchFolder()) {
  const warnings: string[] = [];
  const clock = { now: new Date() };
  const warn = (message: string) => void warnings.push(message);
  const journal = new Journal(dataDir, { warn, now: () => clock.now });
  onTestFinished(() => journal.close());
  await journal.refresh();
  return { journal, warnings, clock, dataDir, file: journalFile(dataDir) };
}

export const QUIET = { warn: () => {} };

/** With the best tables under their documented names too. */
export async function summaryOf(dataDir: string) {
  const summary = await readSummary(dataDir, QUIET);
  return { ...summary, best: withDocumentedTables(summary.best) };
}

export const bestOf = (journal) => withDocumentedTables(journal.bestScores());
