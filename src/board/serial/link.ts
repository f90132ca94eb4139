import { START_BAUD } from '../port.ts';
import type { CheckedChannel, Reply } from './channel.ts';
import type { Pixels } from './lights.ts';
import { decodeStatus, KIND, relayPayload } from './protocol.ts';
import { TIMING } from './timing.ts';

type LinkFault = 'silence' | 'restart' | 'noise';

/** A fast link is given up when about four exchanges in ten go wrong, over the last forty. */
const NOISE_MEMORY = 40;
const TOO_NOISY = 0.4;

interface RelayCommand {
  readonly ms: number;
  readonly done: (confirmed: boolean) => void;
}

/**
 * A link that is set up. Each frame is followed by a request, whose reply proves that it was shown;
 * the next frame waits for that, and only the newest is kept. The answer to a press does not wait.
 */
export class WorkingLink {
  readonly #channel: CheckedChannel;
  readonly #lights: Pixels;
  readonly #setupCrc: number;
  readonly #onRelay: (on: boolean) => void;
  readonly #relayCommands: RelayCommand[] = [];
  #exchange: Promise<Reply | undefined> | undefined;
  #idle = false;
  /** A frame was written after the pending request, so that request's reply does not cover it. */
  #overtaken = false;
  #noise = 0;
  /** Replies in a row that found the board dark, and its relay off. */
  #darkReplies = 0;

  constructor(
    channel: CheckedChannel,
    lights: Pixels,
    setupCrc: number,
    onRelay: (on: boolean) => void,
  ) {
    this.#onRelay = onRelay;
    this.#channel = channel;
    this.#lights = lights;
    this.#setupCrc = setupCrc;
    lights.invalidate();
  }

  /** Sends what the lights now want, as soon as possible. */
  repaint(answersPress: boolean): void {
    if (!this.#lights.isBehind) return;
    if (this.#idle) this.#sendNow();
    else if (answersPress) this.#overtake();
  }

  setRelay(ms: number): Promise<boolean> {
    return new Promise((done) => {
      this.#relayCommands.push({ ms, done });
      if (this.#idle) this.#sendNow();
    });
  }

  /** Resolves when the link fails, or its channel is lost or interrupted. */
  async run(): Promise<LinkFault> {
    for (;;) {
      const reply = await (this.#exchange ?? this.#send());
      this.#exchange = undefined;
      const fault = reply ? this.#faultIn(reply) : 'silence';
      if (fault) {
        for (const { done } of this.#relayCommands.splice(0)) done(false);
        return fault;
      }
      if (this.#overtaken || this.#lights.isBehind || this.#relayCommands.length > 0) continue;
      this.#idle = true;
      await this.#channel.wait(this.#idleMs());
      this.#idle = false;
    }
  }

  #idleMs(): number {
    return this.#darkReplies > TIMING.beatsBeforeSlowing
      ? TIMING.slowHeartbeatMs
      : TIMING.heartbeatMs;
  }

  /** Written at once, ahead of whatever else the caller has to draw. */
  #sendNow(): void {
    this.#idle = false;
    this.#channel.wake();
    this.#exchange = this.#send();
  }

  /** Paints without waiting for the reply, once a request and on a fast link, so that nothing queues. */
  #overtake(): void {
    if (this.#overtaken || this.#channel.baudRate === START_BAUD || !this.#channel.isLive) return;
    this.#overtaken = true;
    this.#channel.batch(() => this.#lights.write());
  }

  #send(): Promise<Reply | undefined> {
    this.#overtaken = false;
    if (!this.#channel.isLive) return Promise.resolve(undefined);
    const command = this.#relayCommands.shift();
    const kind = command ? KIND.relay : KIND.heartbeat;
    const payload = command ? relayPayload(command.ms) : [];
    const tag = this.#channel.batch(() => {
      this.#lights.write();
      return this.#channel.send(kind, payload);
    });
    // The wait is set up only now, so that the frame leaves sooner.
    const reply = this.#channel.replyTo({ kind, tag, payload });
    if (command) void reply.then((status) => command.done(this.#isSetUp(status)));
    return reply;
  }

  #isSetUp(reply: Reply | undefined): boolean {
    return reply !== undefined && decodeStatus(reply).setupCrc === this.#setupCrc;
  }

  #faultIn(reply: Reply): LinkFault | undefined {
    if (!this.#isSetUp(reply)) return 'restart';
    const { shownCrc, relayIsOn } = decodeStatus(reply);
    this.#onRelay(relayIsOn);
    const isDark = this.#lights.areDark && !relayIsOn && !reply.retried;
    this.#darkReplies = isDark ? this.#darkReplies + 1 : 0;
    const painted = this.#overtaken || this.#lights.matchCrc(shownCrc);
    if (!painted) this.#lights.invalidate();
    this.#noise += (Number(reply.retried || !painted) - this.#noise) / NOISE_MEMORY;
    return this.#noise > TOO_NOISY && this.#channel.baudRate !== START_BAUD ? 'noise' : undefined;
  }
}
