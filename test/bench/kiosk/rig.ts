import { fork, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Emulator } from '../../../src/ports/emulator.ts';
import { launchChromium } from '../../kiosk/chromium.ts';
import { COMMAND, isolatedEnv } from '../../support/command.ts';
import { findProgram } from '../../support/programs.ts';
import { joinToTerminal } from '../../support/pty-board.ts';

const LONGEST_WAIT_MS = 30_000;

/** The real command and what stands around it. */
export class Rig {
  readonly #folder = mkdtempSync(join(tmpdir(), 'ninelight-bench-'));
  readonly #endings: (() => unknown)[] = [];

  /** Runs a measurement, and then ends all that it started. */
  static async use<T>(measure: (rig: Rig) => Promise<T>) {
    const rig = new Rig();
    try {
      return await measure(rig);
    } finally {
      for (const end of rig.#endings.toReversed()) await end();
      rmSync(rig.#folder, { recursive: true, force: true });
    }
  }

  /** An emulated chip behind a pseudo-terminal. */
  async board() {
    const chip = new Emulator({ autoReset: false }).pace();
    const path = join(this.#folder, 'ttyNINE0');
    this.#endings.push(() => chip.stop(), joinToTerminal(chip, path));
    while (!existsSync(path)) await sleep(5);
    return { chip, path };
  }

  /** The path of a settings file with this text. */
  settings(text: string) {
    const path = join(this.#folder, 'bench.toml');
    writeFileSync(path, text);
    return path;
  }

  async kiosk(...flags: string[]) {
    const probe = ['--expose-gc', '--import', import.meta.resolve('./probe.mjs')];
    const args = [
      ...probe,
      ...COMMAND,
      'kiosk',
      ...flags,
      '--seed',
      '1',
      '--http-port',
      '0',
      '--json',
    ];
    const child = spawn(process.execPath, args, {
      env: isolatedEnv(this.#folder),
      stdio: ['pipe', 'pipe', 'ignore', 'ipc'],
    });
    const closed = once(child, 'close');
    this.#endings.push(() => child.kill('SIGKILL') && closed);
    const events = new EventEmitter();
    let phase: string;
    createInterface(child.stdout).on('line', (line) => {
      const event = JSON.parse(line);
      phase = event.phase ?? phase;
      events.emit(event.phase ?? event.type, event);
    });
    /** The next event of a type or, for a state, of a phase. */
    const next = async (kind: string) =>
      (await once(events, kind, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }))[0];
    const [{ url }] = await Promise.all([next('kiosk'), flags[0] === 'squares' && next('playing')]);
    return {
      url: url as string,
      next,
      phase: () => phase,
      send: (...lines: string[]) => child.stdin.write(`${lines.join('\n')}\n`),
      async usage({ collect = false } = {}) {
        child.send({ collect });
        return (await once(child, 'message'))[0];
      },
    };
  }

  /** Resolves to the function that sends them away, and tells how many messages they had. */
  async viewers(url: string, count: number) {
    const child = fork(new URL('viewers.mjs', import.meta.url), [url, `${count}`], {
      execArgv: [],
    });
    this.#endings.push(() => child.kill());
    await once(child, 'message');
    return async () => {
      child.send('leave');
      return (await once(child, 'message'))[0] as number;
    };
  }

  async page(url: string, firstScript = '') {
    const browser = await launchChromium(findProgram('chromium'));
    this.#endings.push(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 800, height: 480 } });
    await page.addInitScript(firstScript);
    await page.goto(url);
    await page.getByRole('grid').waitFor();
    return page;
  }
}

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
