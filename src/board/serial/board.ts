import { relayOf, type BoardTuning, type Wiring } from '../../grid/wiring.ts';
import type { Board } from '../board.ts';
import { createDrivenBoard, keepConnected, REOPEN_MS, type Reporter } from '../driver.ts';
import { loadLibraries } from '../libraries.ts';
import { START_BAUD, type Connector, type Port } from '../port.ts';
import { CheckedChannel } from './channel.ts';
import { createComponents, type Components } from './components.ts';
import { handshake, slowDown, speedUp } from './handshake.ts';
import { WorkingLink } from './link.ts';
import { crc16, decodeStatus, KIND } from './protocol.ts';
import * as reasons from '../reasons.ts';
import { setupPayload } from './setup.ts';
import { SpeedPolicy } from './speed-policy.ts';
import { TIMING } from './timing.ts';

export interface SerialBoardOptions {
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
export function openSerialBoard(options: SerialBoardOptions): Board {
  return createDrivenBoard(options.wiring, (board) => new SerialDriver(board, options).run());
}

class SerialDriver {
  readonly #board: Reporter;
  readonly #options: SerialBoardOptions;
  readonly #setup: readonly number[];
  readonly #speed: SpeedPolicy;
  #components: Components | undefined;

  constructor(board: Reporter, options: SerialBoardOptions) {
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
    const channel = new CheckedChannel(port, this.#board.closing);
    try {
      // The board is still restarting, so this costs no time.
      await loadLibraries();
      return await this.#runLinks(port, channel);
    } finally {
      await channel.close();
    }
  }

  /** Makes one link after another while the chip answers. Gives how long to leave the port closed. */
  async #runLinks(port: Port, channel: CheckedChannel): Promise<number> {
    const board = this.#board;
    const { connector, wiring } = this.#options;
    let answer = await handshake(channel, TIMING.handshakesWhenOpened);
    if (answer.outcome !== 'accepted') {
      board.disconnected(answer.reason);
      // A board that has played does not need flashing, and is wanted back at once.
      const mayNeedFlash = channel.lostBecause === undefined && !this.#components;
      return mayNeedFlash || answer.outcome === 'wrong firmware'
        ? TIMING.leftForFlashMs
        : REOPEN_MS;
    }
    connector.answered?.(port);
    const components = (this.#components ??= createComponents(
      answer.messages,
      wiring,
      (key, down) => board.key(key, down),
    ));
    while (answer.outcome === 'accepted') {
      channel.connect(components.transport);
      const setUp = await this.#setUp(channel);
      if (setUp === 'done') await this.#play(channel, components);
      channel.connect(undefined);
      if (setUp === 'refused') board.disconnected(reasons.refusedWiring(channel.name));
      if (setUp === 'refused' || board.closing.aborted) {
        await channel.sayGoodbye();
        return TIMING.leftForFlashMs;
      }
      await slowDown(channel);
      answer = await handshake(channel, TIMING.handshakesAfterLoss);
    }
    // A chip whose replies are lost may still receive this.
    if (board.closing.aborted) await channel.sayGoodbye();
    if (channel.lostBecause === undefined) return 0;
    board.disconnected(channel.lostBecause);
    return REOPEN_MS;
  }

  async #setUp(channel: CheckedChannel): Promise<'done' | 'refused' | 'no answer'> {
    const hello = await channel.ask(KIND.heartbeat);
    const keptRunning = hello && decodeStatus(hello).setupCrc !== undefined;
    for (const baudRate of hello ? this.#speed.worthTrying(keptRunning ?? false) : []) {
      const held = channel.baudRate;
      if ((await speedUp(channel, baudRate)) || !channel.isLive) continue;
      this.#speed.failed(baudRate);
      if (held !== START_BAUD) await speedUp(channel, held);
      break;
    }
    const reply = hello && (await channel.ask(KIND.setup, this.#setup));
    if (reply) return decodeStatus(reply).setupCrc === crc16(this.#setup) ? 'done' : 'refused';
    if (channel.isLive) this.#speed.failed(channel.baudRate);
    this.#board.disconnected(channel.whyUnanswered);
    return 'no answer';
  }

  async #play(channel: CheckedChannel, { keypad, lights, sounder }: Components): Promise<void> {
    const { name, baudRate } = channel;
    const startedAt = performance.now();
    const link = new WorkingLink(channel, lights, crc16(this.#setup));
    keypad.ignoreKeysDown();
    // A chip that was not reset may still have the relay on from an earlier link.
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
