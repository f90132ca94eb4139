import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import firmata from 'firmata-io';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createJohnnyFiveBoard } from '../../src/board/firmata/plug-in.ts';
import { SerialStream } from '../../src/ports/serial-stream.ts';
import { B2 } from '../../src/grid/cell.ts';
import { isolatedEnv, ROOT } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { RaspiIO } from './local-io.mjs';
import { pacedChip } from './pty.ts';
import { BUTTONS, frame, inStepWith, MATRIX } from './rig.ts';
import { FirmataChip } from './firmata-chip.ts';

function start(io, options) {
  const board = createJohnnyFiveBoard({ io, ...options });
  const [keys, warnings] = [[], []];
  board.subscribe((event) => event.type === 'key' && keys.push(`${event.key} ${event.down}`));
  board.onWarning((message) => warnings.push(message));
  onTestFinished(() => void vi.useRealTimers());
  return { board, keys, warnings };
}

describe('an IO plug-in', () => {
  it('with pins of its own scans a matrix, and says that it does so slowly', async () => {
    const { pass, until, settled } = inStepWith({ run() {} } as never);
    const io = new RaspiIO();
    const { board, keys, warnings } = start(io, { wiring: { ledCount: 0 } });
    await vi.dynamicImportSettled();
    await until(() => board.link.status === 'connected');
    await pass(6000);
    io.closed = [[15, 3]];
    await pass(100);
    io.closed = [];
    await pass(300);
    expect(keys).toEqual(['4 true', '4 false']);
    expect(warnings).toEqual([
      expect.stringMatching(/under 100 ms can be missed/),
      expect.stringMatching(/sound is off/),
    ]);
    await settled(board.close());
    expect(io.eventNames().filter((name) => String(name).startsWith('digital'))).toEqual([]);
  });

  it('that fails, or lacks a pin, gives a reason and ends nothing', async () => {
    const broken = Object.assign(new RaspiIO(), {
      pinMode() {
        throw new Error('Run it as root.');
      },
    });
    const first = start(broken, { wiring: { ledCount: 0 } });
    const second = start(new RaspiIO(), { wiring: { ledCount: 0, startPin: 40 } });
    await expect.poll(() => first.board.link).toMatchObject({ reason: 'Run it as root.' });
    await expect
      .poll(() => second.board.link)
      .toMatchObject({ reason: expect.stringMatching(/no digital pin D40/) });
    broken.emit('error', new Error('Late.'));
    expect(first.warnings.at(-1)).toMatch(/Late\.$/);
    await Promise.all([first.board.close(), second.board.close()]);
  });

  it('that speaks Firmata is set up again when its board has restarted', async () => {
    const chip = new FirmataChip({ wiring: BUTTONS });
    const { pass, until, settled } = inStepWith(chip);
    const io = new firmata.Firmata(new SerialStream(chip.openPort()), { reportVersionTimeout: 1 });
    const { board, keys } = start(io, { wiring: BUTTONS });
    board.show(frame(1));
    await vi.dynamicImportSettled();
    await until(() => board.link.status === 'connected');
    chip.leds.losePower();
    chip.reset();
    await until(() => board.link.status === 'disconnected');
    await until(() => board.link.status === 'connected');
    await pass(500);
    void chip.tap(B2);
    await pass(100);
    expect([keys, chip.lights]).toEqual([['4 true', '4 false'], frame(1)]);
    await settled(board.close());
  });
});

/** Runs one of the manual's examples in a project of its own, where one press wins. */
function runExample(file, args = []) {
  const cwd = scratchFolder();
  const manual = readFileSync(join(ROOT, 'docs/firmata.md'), 'utf8');
  writeFileSync(
    join(cwd, file),
    manual
      .split('```js\n')
      .find((code) => code.startsWith(`// ${file}`))
      .split('```')[0],
  );
  mkdirSync(join(cwd, 'node_modules/raspi-io'), { recursive: true });
  symlinkSync(ROOT, join(cwd, 'node_modules/ninelight'), 'junction');
  symlinkSync(
    join(ROOT, 'node_modules/firmata-io'),
    join(cwd, 'node_modules/firmata-io'),
    'junction',
  );
  writeFileSync(
    join(cwd, 'node_modules/raspi-io/package.json'),
    '{"type":"module","main":"pi.js"}',
  );
  writeFileSync(
    join(cwd, 'node_modules/raspi-io/pi.js'),
    `import { RaspiIO as Pi } from '${new URL('local-io.mjs', import.meta.url).href}';
     export function RaspiIO() {
       const io = new Pi();
       process.on('message', (closed) => (io.closed = closed));
       setInterval(() => process.send(io.pins.map(({ value, edges }) => ({ value, edges }))), 20);
       return io;
     }`,
  );
  const env = {
    ...isolatedEnv(cwd),
    NINELIGHT_PLAY_POSITION: '110/110/000',
    NINELIGHT_LIGHT_EFFECTS: 'off',
    NINELIGHT_KIOSK_PORT: '0',
  };
  const child = fork(file, args, { cwd, env, execArgv: [], silent: true });
  onTestFinished(() => void child.kill('SIGKILL'));
  const seen = { log: '', pins: [] };
  child.stderr.on('data', (text) => (seen.log += text));
  child.on('message', (pins) => (seen.pins = pins as never));
  const journal = () => readJournal(cwd);
  return { child, seen, journal };
}

function readJournal(home) {
  try {
    return readFileSync(join(home, 'data/ninelight/journal.jsonl'), 'utf8');
  } catch {
    return '';
  }
}

describe("the manual's examples", () => {
  it('play and sound a game on the pins of a Pi', async () => {
    const { child, seen, journal } = runExample('pi.mjs');
    const lamps = () => [12, 13, 14, 21, 22, 25, 27, 28, 29].map((pin) => seen.pins[pin]?.value);
    await expect.poll(lamps).toEqual([1, 1, 0, 1, 1, 0, 0, 0, 0]);
    child.send([[0, 'ground']]);
    await expect.poll(journal).toContain('"won"');
    await expect.poll(() => seen.pins[1].edges).toBeGreaterThan(4);
  });

  it('play a game on a board at the far end of a socket', async () => {
    const chip = pacedChip({ wiring: MATRIX });
    const server = createServer((socket) => {
      const port = chip.openPort();
      socket.setNoDelay().on('data', (bytes) => port.write(bytes));
      socket.on('error', () => {});
      port.onData((bytes) => socket.write(bytes));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const { journal } = runExample('wifi.mjs', ['127.0.0.1', String(port)]);
    await expect.poll(() => chip.tap(0, 200).then(journal), { interval: 1500 }).toContain('"won"');
  });
});
