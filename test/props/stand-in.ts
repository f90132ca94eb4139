import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Problems } from '../../src/engine/problems.ts';
import { MqttLink } from '../../src/venue/mqtt/link.ts';
import { GAMES } from '../../src/games/index.ts';
import { startCommand } from '../../src/venue/props/command.ts';
import { startRelay } from '../../src/venue/props/relay.ts';
import { scratchFolder } from '../support/scratch.ts';

/** The props, listening to a runtime whose events the test makes up. */
export async function startListening({ prop = {}, mqtt = {}, board = {}, folder = '' } = {}) {
  folder ||= scratchFolder();
  const listeners = new Set<(event, json) => void>();
  const runtime = {
    settings: {
      station: 'east-hall',
      texts: {},
      dataDir: join(folder, 'data'),
      board: { port: null },
      prop: { pulseMs: 3000, command: [], ...prop },
      mqtt: { url: null, username: null, password: null, topic: 'hall', commands: false, ...mqtt },
    },
    board: { link: { status: 'connected' }, subscribe: () => () => {}, ...board },
    status: { game: null, phase: 'attract', position: null },
    healthNow: { ok: true, faults: [] },
    health: () => runtime.healthNow,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    logged: [],
    log: (text) => runtime.logged.push(text),
    problems: new Problems((text) => runtime.log(text)),
    lines: [],
    sendLine: (line) => void runtime.lines.push(line),
  };
  const { settings, problems } = runtime;
  const { pulseMs, command } = settings.prop;
  const [events, anyBoard, anySettings] = [runtime, runtime.board, settings] as never[];
  const game = {
    ...runtime,
    games: new Map(Object.entries(GAMES)),
    status: () => runtime.status,
    sendLine: (line) => runtime.sendLine(line),
  };
  const loop = {
    onStep: (listener) => runtime.subscribe((event) => listener({ events: [event] })),
  };
  const props = [
    startRelay(anyBoard, { pulseMs, isHeld: false }, loop as never, problems),
    command.length > 0 && startCommand(command, folder, events),
    settings.mqtt.url && new MqttLink(settings.mqtt.url, anySettings, game, events, problems),
  ].filter(Boolean);
  let closing;
  const close = () => (closing ??= Promise.all(props.map(async (prop) => prop.close())));
  onTestFinished(close);
  const emit = (event, json = true) => listeners.forEach((listener) => listener(event, json));
  return Object.assign(runtime, { folder, emit, close });
}

export const SOLVED = { type: 'solved', game: 'squares' };
export const RESET = { type: 'reset' };
