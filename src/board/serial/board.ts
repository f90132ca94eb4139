import { relayOf, type BoardTuning, type Wiring } from '../../grid/wiring.ts';
import type { Board } from '../board.ts';
import { createDrivenBoard, keepConnected, REOPEN_MS, type Reporter } from '../driver.ts';
import { loadLibraries } from '../libraries.ts';
import { START_BAUD, type Connector, type Port } from '../port.ts';
import { Channel } from './channel.ts';
import { createComponents, type Components } from './components.ts';
import { greet, slowDown, speedUp } from './handshake.ts';
import { WorkingLink } from './link.ts';
import { crc16, decodeStatus, KIND } from './protocol.ts';
import * as reasons from './reasons.ts';
import { newerPartsOf, setupPayload } from './setup.ts';
import { SpeedPolicy } from './speed-policy.ts';
import { TIMING } from './timing.ts';

export interface NativeBoardOptions {
  readonly connector: Connector;
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
  /** For someone who may have no board: until a port has opened, finding none is no event. */
  readonly optional?: boolean;
}

const REASON_FOR = {
  silence: reasons.stoppedAnswering,
  restart: reasons.restarted,
  noise: reasons.tooNoisy,
};

/** A board with our firmware. It waits for its port and its firmware, and for both after any loss. */
export function createNativeBoard(options: NativeBoardOptions): Board {
  return createDrivenBoard(options.wiring, (board) => new NativeDriver(board, options).run());
}

class NativeDriver {
  readonly #board: Reporter;
  readonly #options: NativeBoardOptions;
  readonly #setup: readonly number[];
  readonly #speed: SpeedPolicy;
  #components: Components | undefined;

  constructor(board: Reporter, options: NativeBoardOptions) {
    this.#board = board;
    this.#options = options;
    this.#setup = setupPayload(options.wiring, options.tuning);
    this.#speed = new SpeedPolicy(options.tuning.fastLink);
  }

  async run(): Promise<void> {
    await keepConnected(this.#board, { ...this.#options, serve: (port) => this.#serve(port) });
    this.#components?.dispose();
  }

  async #serve(port: Port): Promise<number> {
    const { closing } = this.#board;
    const channel = new Channel(port);
    const interrupt = (): void => channel.interrupt();
    closing.addEventListener('abort', interrupt);
    try {
      // The board is deaf for a while now anyway.
      loadLibraries();
      return await this.#converse(port, channel);
    } finally {
      closing.removeEventListener('abort', interrupt);
      await channel.close();
    }
  }

  /** Gives how long to leave the port closed. */
  async #converse(port: Port, channel: Channel): Promise<number> {
    const board = this.#board;
    const { connector, wiring } = this.#options;
    let greeting = await greet(channel, TIMING.greetingsWhenOpened);
    if (greeting.outcome !== 'ours') {
      board.disconnected(greeting.reason);
      // A board that has played does not need flashing, and is wanted back at once.
      const mayNeedFlash = channel.lostBecause === undefined && !this.#components;
      return mayNeedFlash || greeting.outcome === 'wrong firmware'
        ? TIMING.leftForFlashMs
        : REOPEN_MS;
    }
    connector.answered?.(port);
    if (greeting.identity.minor < 1 && newerPartsOf(wiring).length > 0) {
      board.disconnected(reasons.tooOld(channel.name, newerPartsOf(wiring)));
      return TIMING.leftForFlashMs;
    }
    const components = (this.#components ??= createComponents(greeting.bytes, wiring, (key, down) =>
      board.key(key, down),
    ));
    while (greeting.outcome === 'ours') {
      channel.connect(components.transport);
      const setUp = await this.#setUp(channel, greeting.identity.minor);
      if (setUp === 'done') await this.#play(channel, components);
      channel.connect(undefined);
      if (setUp === 'refused') board.disconnected(reasons.refusedWiring(channel.name));
      if (setUp === 'refused' || board.closing.aborted) {
        await channel.sayGoodbye();
        return TIMING.leftForFlashMs;
      }
      await slowDown(channel);
      greeting = await greet(channel, TIMING.greetingsAfterLoss);
    }
    // A chip that cannot be heard may still hear.
    if (board.closing.aborted) await channel.sayGoodbye();
    if (channel.lostBecause === undefined) return 0;
    board.disconnected(channel.lostBecause);
    return REOPEN_MS;
  }

  async #setUp(channel: Channel, minor: number): Promise<'done' | 'refused' | 'no answer'> {
    const hello = await channel.ask(KIND.heartbeat);
    const keptRunning = hello && decodeStatus(hello).setupCrc !== undefined;
    for (const baudRate of hello ? this.#speed.worthTrying(minor, keptRunning ?? false) : []) {
      const held = channel.baudRate;
      if ((await speedUp(channel, baudRate)) || !channel.isLive) continue;
      this.#speed.failed(baudRate);
      if (held !== START_BAUD) await speedUp(channel, held);
      break;
    }
    const reply = hello && (await channel.ask(KIND.setup, this.#setup));
    if (reply) return decodeStatus(reply).setupCrc === crc16(this.#setup) ? 'done' : 'refused';
    if (channel.isLive) this.#speed.failed(channel.baudRate);
    this.#board.disconnected(channel.lostBecause ?? reasons.stoppedAnswering(channel.name));
    return 'no answer';
  }

  async #play(channel: Channel, { keypad, lights, sounder }: Components): Promise<void> {
    const { name, baudRate } = channel;
    const startedAt = performance.now();
    const link = new WorkingLink(channel, lights, crc16(this.#setup));
    keypad.ignoreKeysDown();
    // A chip that was not reset may still be obeying an earlier link.
    if (relayOf(this.#options.wiring)) void link.setRelay(0);
    this.#board.connected(name, baudRate === START_BAUD ? 30 : 60, {
      show(frame, lamps, answersPress) {
        lights.want(frame, lamps);
        link.repaint(answersPress);
      },
      play: (tune) => sounder?.play(tune),
      setRelay: (ms) => link.setRelay(ms),
      keysDown: () => keypad.keysDown(),
    });
    const fault = await link.run();
    sounder?.stop();
    this.#board.disconnected(channel.lostBecause ?? REASON_FOR[fault](name));
    if (fault === 'noise') this.#speed.wasNoisy(baudRate);
    else if (channel.isLive) this.#speed.wentSilent(baudRate, performance.now() - startedAt);
  }
}
