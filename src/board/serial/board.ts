import { relayOf } from '../../grid/wiring.ts';
import type { Board } from '../board.ts';
import { createDrivenBoard, keepConnected, REOPEN_AFTER_REFUSAL_MS, REOPEN_MS } from '../driver.ts';
import type { PortBoardOptions, Reporter } from '../driver.ts';
import { loadLibraries } from '../libraries.ts';
import { START_BAUD } from '../port.ts';
import { decodeStored, wiringCrcOf } from '../standalone/stored.ts';
import { CheckedChannel } from './channel.ts';
import { Components } from './components.ts';
import { handshake, slowDown, speedUp } from './handshake.ts';
import { WorkingLink } from './link.ts';
import { crc16, decodeStatus, KIND, toSeptets } from './protocol.ts';
import * as reasons from '../reasons.ts';
import { setupPayload } from './setup.ts';
import { SpeedPolicy } from './speed-policy.ts';
import { TIMING } from './timing.ts';

const REASON_FOR = {
  silence: reasons.stoppedAnswering,
  restart: reasons.restarted,
  noise: reasons.tooNoisy,
};

/** A board with our firmware. It waits for its port and its firmware, and for both after any loss. */
export function openSerialBoard(options: PortBoardOptions): Board {
  return createDrivenBoard(options.wiring, (reporter) => drive(reporter, options));
}

async function drive(reporter: Reporter, options: PortBoardOptions): Promise<void> {
  const { connector, wiring, tuning } = options;
  const setup = setupPayload(wiring, tuning);
  const speed = new SpeedPolicy(tuning.fastLink);
  const wiringCrc = wiringCrcOf(options);
  let hasWarned = false;
  let components: Components | undefined;

  /** Makes one link after another while the chip answers. Gives how long to leave the port closed. */
  async function serve(channel: CheckedChannel): Promise<number> {
    // The libraries load while the board restarts and answers.
    let [answer] = await Promise.all([
      handshake(channel, TIMING.handshakesWhenOpened),
      loadLibraries(),
    ]);
    if (answer.outcome !== 'accepted') {
      reporter.disconnected(answer.reason);
      // A board that has played does not need flashing, and is wanted back at once.
      const mayNeedFlash = channel.lostBecause === undefined && !components;
      return mayNeedFlash || answer.outcome === 'wrong firmware'
        ? REOPEN_AFTER_REFUSAL_MS
        : REOPEN_MS;
    }
    connector.answered?.(channel.port);
    components ??= new Components(answer.messages, wiring, reporter.key);
    while (answer.outcome === 'accepted') {
      channel.connect(components.transport);
      const outcome = await setUp(channel);
      if (outcome === 'done') await play(channel, components);
      channel.connect(undefined);
      if (outcome === 'refused') reporter.disconnected(reasons.refusedWiring(channel.name));
      if (outcome === 'refused' || reporter.closing.aborted) {
        await channel.sayGoodbye();
        return REOPEN_AFTER_REFUSAL_MS;
      }
      await slowDown(channel);
      answer = await handshake(channel, TIMING.handshakesAfterLoss);
    }
    // A chip whose replies are lost may still receive this.
    if (reporter.closing.aborted) await channel.sayGoodbye();
    if (channel.lostBecause === undefined) return 0;
    reporter.disconnected(channel.lostBecause);
    return REOPEN_MS;
  }

  async function setUp(channel: CheckedChannel): Promise<'done' | 'refused' | 'no answer'> {
    const status = await channel.ask(KIND.heartbeat);
    const keptRunning = status && decodeStatus(status).setupCrc !== undefined;
    for (const baudRate of status ? speed.worthTrying(keptRunning ?? false) : []) {
      const before = channel.baudRate;
      if ((await speedUp(channel, baudRate)) || !channel.isLive) continue;
      speed.failed(baudRate);
      if (before !== START_BAUD) await speedUp(channel, before);
      break;
    }
    const reply =
      status && (await compareStored(channel)) && (await channel.ask(KIND.setup, setup));
    if (reply) return decodeStatus(reply).setupCrc === crc16(setup) ? 'done' : 'refused';
    if (channel.isLive) speed.failed(channel.baudRate);
    reporter.disconnected(channel.whyUnanswered);
    return 'no answer';
  }

  /** Keeps a rewired board from driving its old pins when it plays alone. False if it is silent. */
  async function compareStored(channel: CheckedChannel): Promise<boolean> {
    const reply = await channel.ask(KIND.recall, toSeptets(wiringCrc, 3));
    const stored = reply && decodeStored(reply);
    if (stored?.state === 'whole' && stored.wiringCrc !== wiringCrc && !hasWarned) {
      hasWarned = true;
      reporter.warn(reasons.storesAnotherWiring());
    }
    return reply !== undefined;
  }

  async function play(
    channel: CheckedChannel,
    { keypad, lights, sounder }: Components,
  ): Promise<void> {
    const { name, baudRate } = channel;
    const startedAt = performance.now();
    const link = new WorkingLink(channel, lights, crc16(setup), reporter.relay);
    keypad.ignoreKeysDown();
    // A chip that was not reset may still have the relay on from an earlier link.
    if (relayOf(wiring)) void link.setRelay(0);
    reporter.connected(name, baudRate === START_BAUD ? 30 : 60, {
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
    reporter.disconnected(channel.lostBecause ?? REASON_FOR[fault](name));
    if (fault === 'noise') speed.wasNoisy(baudRate);
    else if (channel.isLive) speed.wentSilent(baudRate, performance.now() - startedAt);
  }

  await keepConnected(reporter, options, CheckedChannel, serve);
  components?.dispose();
}
