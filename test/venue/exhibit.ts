import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createSimBoard } from '../../src/board/sim.ts';
import { startRuntime } from '../../src/runtime/start.ts';
import { scratchFolder } from '../support/scratch.ts';

export const PIN = '80424711';

export const WIN = {
  game: 'squares',
  mode: 'classic',
  rules: {},
  start: '110/110/000',
  moves: [[4200, 'A1']],
  result: 'won',
  durationMs: 4200,
  presses: 1,
  minimum: 1,
  assisted: false,
  ranking: 'time',
};

/** A board that passes for a real one. `jammed` keys were down before its link was made. */
function standInBoard(jammed: number[]) {
  const sim = createSimBoard();
  const listeners = new Set<(event) => void>();
  const down = new Set(jammed);
  let link = sim.link;
  const emit = (event) => listeners.forEach((listener) => listener(event));
  return Object.defineProperties(
    Object.create(sim),
    Object.getOwnPropertyDescriptors({
      simulated: false,
      get link() {
        return link;
      },
      get keysDown() {
        return link.status === 'connected' ? [...down] : [];
      },
      subscribe(listener) {
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
      setKey(key, isDown) {
        const reported = isDown || !jammed.includes(key);
        if (isDown) down.add(key);
        else down.delete(key);
        if (reported) emit({ type: 'key', key, down: isDown });
      },
      setLink(connected) {
        if (!connected) for (const key of down) emit({ type: 'key', key, down: false });
        link = connected ? sim.link : { status: 'disconnected', reason: 'It was unplugged.' };
        emit({ type: 'link', link });
      },
    }),
  );
}

/** The whole runtime in `home`. Start it again in the same one for a restart. */
export async function startExhibit({
  home = scratchFolder(),
  toml = '',
  jammed = [],
  ...options
} = {}) {
  const [configFile, dataDir] = [join(home, 'settings.toml'), join(home, 'data')];
  if (toml !== null) writeFileSync(configFile, `${toml}\n[kiosk]\nhttp_port = 0\n`);
  const board = standInBoard(jammed);
  const [log, events] = [[], []];
  const runtime = await startRuntime({
    board,
    configFile,
    dataDir,
    seed: 1,
    log: (line) => log.push(line),
    ...options,
  });
  onTestFinished(() => runtime.close());
  const listening = new Promise<string>((resolve) =>
    runtime.subscribe((event, json) => {
      if (json) events.push(event);
      if (event.type === 'kiosk') resolve(event.url);
    }),
  );
  const tap = (...keys) =>
    keys.forEach((key) => [true, false].forEach((down) => board.setKey(key, down)));
  return {
    runtime,
    board,
    log,
    events,
    tap,
    home,
    dataDir,
    url: options.kiosk ? await listening : '',
  };
}
