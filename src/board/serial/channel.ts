import { Channel, REPLY_MS } from '../channel.ts';
import type { Transport } from '../libraries.ts';
import { FramePacker } from './packer.ts';
import {
  checkedIn,
  encodeChecked,
  KIND,
  takesPackedFrames,
  type CheckedMessage,
} from './protocol.ts';
import { TIMING } from './timing.ts';

export interface Reply extends CheckedMessage {
  /** Whether the request had to be sent more than once. */
  readonly retried: boolean;
}

/** Any other request is answered with a status, as is a recall by firmware 1.1. */
const REPLY_KINDS: Readonly<Record<number, readonly number[]>> = {
  [KIND.scan]: [KIND.contacts],
  [KIND.recall]: [KIND.stored, KIND.status],
};

/** A channel to our firmware, whose requests and replies carry a tag and a CRC. */
export class CheckedChannel extends Channel {
  /** Whether the firmware takes packed frames, by its reply to the latest set-up. */
  takesPackedFrames = false;
  #tag = 0;

  override connect(transport: Transport | undefined): void {
    super.connect(transport);
    if (transport) transport.target = new FramePacker(this);
  }

  /** Sends a checked message once, and gives its tag. */
  send(kind: number, payload: readonly number[] = []): number {
    const tag = (this.#tag = (this.#tag + 1) & 0x7f);
    this.write(encodeChecked({ kind, tag, payload }));
    return tag;
  }

  /** Sends a request until it is answered. Its first sending is done before this returns. */
  ask(
    kind: number,
    payload: readonly number[] = [],
    tries: number = TIMING.replyTries,
  ): Promise<Reply | undefined> {
    if (!this.isLive) return Promise.resolve(undefined);
    return this.replyTo({ kind, tag: this.send(kind, payload), payload }, tries);
  }

  /** Waits for the reply to a request that has been sent, and sends it again until one comes. */
  async replyTo(
    { kind, tag, payload }: CheckedMessage,
    tries: number = TIMING.replyTries,
  ): Promise<Reply | undefined> {
    const replyKinds = REPLY_KINDS[kind] ?? [KIND.status];
    for (let tried = 1; ; tried++) {
      const reply = await this.wait(REPLY_MS, (message) => {
        const checked = checkedIn(message);
        return checked?.tag === tag && replyKinds.includes(checked.kind) ? checked : undefined;
      });
      if (reply && kind === KIND.setup) this.takesPackedFrames = takesPackedFrames(reply);
      if (reply) return { ...reply, retried: tried > 1 };
      if (tried >= tries || !this.isLive) return undefined;
      this.write(encodeChecked({ kind, tag, payload }));
    }
  }

  /** Leaves the chip dark, silent and at its starting speed. */
  async sayGoodbye(): Promise<void> {
    this.interrupted = false;
    await this.ask(KIND.goodbye, [], TIMING.goodbyeTries);
  }
}
