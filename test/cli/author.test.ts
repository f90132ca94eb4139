import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { starterGame } from '../../src/cli/author.ts';
import { checkFile } from '../../src/plugins/check-file.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

const TAP = starterGame('tap');
const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;
const adding = (member) => TAP.replace('  texts:', `  ${member},\n  texts:`);

it('writes a game that passes the check in any folder, and never overwrites', async () => {
  const home = scratchFolder();
  const file = join(home, 'tap.mjs');
  expect((await runCommand(['new', join(home, 'tap')])).status).toBe(0);
  const checked = await runCommand(['check', file, '--json']);
  expect([checked.status, JSON.parse(checked.stdout)]).toEqual([
    0,
    { file, ok: true, findings: [] },
  ]);
  writeFileSync(file, 'mine');
  expect((await runCommand(['new', file])).status).toBe(2);
  expect(readFileSync(file, 'utf8')).toBe('mine');
});

it('gives the next commands as they are typed in a clone', async () => {
  const env = { npm_package_name: 'ninelight', npm_lifecycle_event: 'start' };
  const { stdout } = await runCommand(['new', join(scratchFolder(), 'tap')], { env });
  expect(stdout).toMatch(/^ {2}npm start -- play .*tap\.mjs --watch$/m);
});

it("asks for a file's ending", async () => {
  const { status, stderr } = await runCommand(['check', 'tap']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Give its whole name')]);
});

it('names the line in a module that TypeScript with a top-level await imports', async () => {
  const home = scratchFolder();
  const game = adding('tone').replace(
    'export default',
    `import { checkGame } from 'ninelight';
    import { tone } from './tone';
    const loaded: unknown = await Promise.resolve(checkGame);
    export default`,
  );
  writeFileSync(join(home, 'tap.ts'), game);
  writeFileSync(
    join(home, 'tone.ts'),
    'type A = {\n  b: 1 };\n\nexport const tone = (at) => at.no.such;',
  );
  const { status, stdout } = await runCommand(['check', join(home, 'tap.ts'), '--json']);
  expect([status, JSON.parse(stdout).findings]).toEqual([
    1,
    [{ file: join(home, 'tone.ts'), line: 4, message: expect.stringMatching(/^tone threw: /) }],
  ]);
});

it.each([
  [TAP.replace("'dark')", "cell === 4 ? 'pink' : 'dark')"), '  look:', /gave "pink" at B2$/],
  [TAP.replace('    outcome:', '    hint: 1,\n    outcome:'), 'hint:', /name is rules\.best$/],
  [TAP.replace('outcome:', 'outcome: (at) =>\n at.no.such, best:'), 'no.such', /outcome threw/],
  [
    TAP.replace(
      'play: ({ lit, left }, [key]) =>',
      'play: (at, [key], { lit, left } = at) => at.left-- &&',
    ),
    'play:',
    /^rules\.play changed/,
  ],
  [adding("panel: ({ say }) => [\n say('tap.lfet')]"), 'tap.lfet', /texts has no "tap\.lfet"/],
  [adding("ranking: 'score'"), '  rules:', /^rules\.score is missing, and a ranking by score/],
  [adding("ranking: 'turns'"), '  rules:', /^rules\.score is missing, and a ranking by turns/],
  [adding('pieces: {\n X: {} }'), 'X:', /pieces\.X can never match/],
  [adding("translations: { de: {\n 'game.top': 'Tipp' } }"), 'game.top', /an id that texts lacks/],
  [
    adding('lights: (still, { moment }) => still.with(0, [moment.beat(0, 60) % 2 * 255, 0, 0])'),
    'lights:',
    /^lights flashes A1 more/,
  ],
  [
    adding(
      'lights() { const { user } = process.cpuUsage(); while (process.cpuUsage().user < user + 60_000); }',
    ),
    'lights(',
    /^lights is slow/,
  ],
])('gives the line of a finding: %#', async (text, part, message) => {
  const file = join(scratchFolder(), 'tap.mjs');
  writeFileSync(file, text);
  expect(await checkFile(file)).toEqual([
    { message: expect.stringMatching(message), place: { file, line: lineOf(text, part) } },
  ]);
});

it.each([
  adding("panel: ({ say }) => ['rule1', 'game.tap.rule2', 'end.lost'].map((id) => say(id))"),
  adding("ranking: 'score', timeLimitMs: 9000").replace('rules: {', 'rules: { minimum: () => 5,'),
])("passes the arcade's texts, and its score for a timed puzzle: %#", async (text) => {
  const file = join(scratchFolder(), 'tap.mjs');
  writeFileSync(file, text);
  expect(await checkFile(file)).toEqual([]);
});

it('plays each saved version, and shows the error of a broken one while the last plays on', async () => {
  const home = scratchFolder();
  const [file, first] = [join(home, 'tap.mjs'), join(home, 'first.mjs')];
  writeFileSync(first, 'export default 1;');
  writeFileSync(
    file,
    `import first from './first.mjs';\n${TAP.replace('random(9), left', 'first, left')}`,
  );
  const { child, output, finished } = startCommand(['play', file, '--watch', '--board', 'sim'], {
    home,
  });
  const save = (text) => {
    output.stdout = '';
    writeFileSync(`${first}.new`, text);
    renameSync(`${first}.new`, first);
  };
  await expect.poll(() => output.stderr).toContain('Watching');
  save('\nexport default ;');
  await expect.poll(() => output.stdout).toMatch(/first\.mjs:2: Unexpected/);
  save('export default 7;');
  await expect.poll(() => output.stderr).toContain('Reloaded');
  // From C2, the light goes to B2, A1, B2 and C2.
  child.stdin.end('press C2\npress B2\npress A1\npress B2\npress C2\n');
  expect((await finished).status).toBe(0);
  expect((await runCommand(['scores', '--json'], { home })).stdout).toMatch(/"gamesPlayed":1\b/);
});

it('names the module to import, and the line that has a wrong one', async () => {
  const file = join(scratchFolder(), 'tap.mjs');
  writeFileSync(file, TAP.replace('ninelight/game', 'ninelight/games'));
  const { stdout } = await runCommand(['check', file, '--json']);
  const message = "there is no module 'ninelight/games'. A game imports from 'ninelight/game'";
  expect(JSON.parse(stdout).findings).toEqual([{ file, line: 3, message }]);
});
