// What the manual promises to programs. The same questions go to the release and to today's build.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';

/** Command lines, with two spaces between arguments, and the input lines of each. */
const SCRIPTS = JSON.parse(readFileSync(new URL('scripts.json', import.meta.url), 'utf8'));
/** The values that the release's manual names. */
const EXPORTS = {
  '.': `GAMES DEFAULT_WIRING checkGame createEmulatedBoard createJohnnyFiveBoard
    createSerialBoard createSimBoard formatMove kingsRules nine openScreen parsePin savedWiring
    solveKings solveSquares squaresRules startArcade startRuntime`,
  './emulator': 'Emulator parseImage readImage',
};
const COMMANDS = 'play kiosk solve replay scores ports flash setup doctor config service';

const jsonLines = (text) => text.split('\n').filter(Boolean).map(JSON.parse);
const present = (names) => Object.fromEntries(names.map((name) => [name, true]));
const kindsOf = (object) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, typeof value]));

/** Ids are random and scores follow the clock. Later releases may add types of event. */
const eventsOf = (text) =>
  jsonLines(text)
    .filter(({ type }) => ['board', 'state', 'hint'].includes(type))
    .map(({ id, score, ...event }) => ({ ...event, id: typeof id, score: typeof score }));

/** `root` holds a built package. `home` is an empty folder, into which the stored files go. */
export function questionsFor(root: string, home: string) {
  cpSync(new URL('stored', import.meta.url), home, { recursive: true });
  const stored = ['--config', join(home, 'settings.toml'), '--data-dir', home];
  const bin = join(root, 'dist/cli/bin.js');
  const env = { PATH: process.env.PATH, HOME: home, TZ: 'UTC' };

  const run = (args, input = '') =>
    new Promise<{ status; stdout: string }>((done) => {
      const child = execFile(process.execPath, [bin, ...args], { env }, (error, stdout) =>
        done({ status: error?.code ?? 0, stdout: stdout.replaceAll(home, 'HOME') }),
      );
      child.stdin?.end(input);
    });
  const json = async (args, input = '') => {
    const { status, stdout } = await run([...args, '--json'], input);
    return { status, lines: jsonLines(stdout) };
  };

  const plays = Object.entries<string>(SCRIPTS).map(([line, inputs]) => [
    line,
    async () => {
      const args = [...line.split('  '), '--board', 'sim', '--effects', 'off', '--json'];
      const { status, stdout } = await run(args, inputs.replaceAll(', ', '\n'));
      return { status, events: eventsOf(stdout) };
    },
  ]);

  return {
    ...Object.fromEntries(plays),

    async flags() {
      const flags = {};
      for (const name of COMMANDS.split(' ')) {
        flags[name] = present((await run([name, '--help'])).stdout.match(/--[a-z-]+/g));
      }
      return flags;
    },

    async exports() {
      const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
      const kinds = {};
      for (const [entry, names] of Object.entries(EXPORTS)) {
        const module = await import(pathToFileURL(join(root, exports[entry].default)).href);
        for (const name of names.split(/\s+/)) kinds[name] = typeof module[name];
      }
      return kinds;
    },

    async solve() {
      const bad = await json(['solve', 'squares', '-'], '111 111 111\n\n12\n101,010,101\n');
      return [
        { status: bad.status, lines: bad.lines.map((line) => (line.error ? kindsOf(line) : line)) },
        await json(['solve', 'squares', '120/000/021', '--states', '3', '--target', '010/111/010']),
        await json(['solve', 'kings', '-'], 'RRR/.../GGG g\nRRR/G.G/.G. g\nRRR/GGG/... r\n'),
      ];
    },

    async 'settings, wiring and texts'() {
      return json(['config', ...stored]);
    },

    async 'known boards'() {
      return (await json(['ports', ...stored])).lines[0].absent;
    },

    async scores() {
      const [{ best, ...scores }] = (await json(['scores', ...stored])).lines;
      const csv = async (table) => (await run(['scores', '--csv', table, ...stored])).stdout;
      return {
        ...scores,
        allTime: best.allTime,
        today: kindsOf(best.today),
        times: (await csv('times')).split('\n').filter((row) => !row.startsWith('today')),
        opponents: await csv('opponents'),
        stored: await csv('games'),
      };
    },

    async replay() {
      const games = jsonLines(readFileSync(join(home, 'journal.jsonl'), 'utf8'));
      const chosen = [
        games.find(({ mode, assisted }) => mode === 'classic' && assisted),
        games.find(({ level }) => level === 8),
        games.find(({ level }) => level === 12),
        games.find(({ opponent }) => opponent === 'easy'),
      ];
      const replays = [];
      for (const { id } of chosen)
        replays.push(await json(['replay', id, '--speed', '100', ...stored]));
      return replays;
    },

    async kiosk() {
      const args = [bin, 'kiosk', 'kings', '--json', '--side', 'green', ...stored];
      const child = spawn(process.execPath, args, { env });
      try {
        let url;
        for await (const line of createInterface({ input: child.stdout })) {
          if ((url = JSON.parse(line).url)) break;
        }
        child.stdout.resume();
        const health = await (await fetch(new URL('/health', url))).json();
        const socket = new WebSocket(new URL('/ws', url));
        const messages = [];
        socket.on('message', (data) => messages.push(JSON.parse((data as Buffer).toString())));
        const receive = async (test) => {
          while (!messages.some(test)) await once(socket, 'message');
          return messages.find(test);
        };
        await receive(({ scene }) => scene?.screen === 'round');
        socket.send(JSON.stringify({ type: 'press', cell: 6 }));
        const { scene } = await receive(({ scene }) => scene?.cells[6].marks.includes('selected'));
        socket.terminate();
        const { game, surface, lines, title } = scene;
        const cells = scene.cells.map(({ colour, piece, marks }) => ({ colour, piece, marks }));
        return {
          health: { ...health, version: typeof health.version, uptimeSeconds: undefined },
          hello: { ...messages[0], build: undefined },
          fields: present(Object.keys(scene)),
          scene: { game, surface, lines, title, cells, turn: scene.turn.side },
        };
      } finally {
        child.kill();
        await once(child, 'close');
      }
    },
  };
}
