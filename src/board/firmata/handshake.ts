// Learns what a board with standard Firmata is, and which pins it has.
import { Failure } from '../../common/errors.ts';
import { REPLY_MS, type Channel } from '../channel.ts';
import { identify, type ExpectedFirmware } from '../handshake.ts';
import { libraries, loadLibraries, Transport } from '../libraries.ts';
import { END_SYSEX, identityIn, isSysex, START_SYSEX, type FirmataMessage } from '../messages.ts';
import * as reasons from '../reasons.ts';
import { FIRMWARE_NAME } from '../serial/protocol.ts';
import { NOT_ANALOGUE, type FirmataPlugin } from './io.ts';

const CAPABILITIES = { query: 0x6b, reply: 0x6c };
const ANALOGUE_MAP = { query: 0x69, reply: 0x6a };
const END_OF_PIN = 0x7f;
const ANALOGUE_MODE = 2;
/** A bootloader and Firmata's blinking of its version take up to 5 s together. */
const TRIES_WHEN_OPENED = 60;
const TRIES_WHEN_RUNNING = 10;
const CONFIGURABLE_FIRMATA_3_BAUD = 115_200;
const QUERY_TRIES = 4;
const QUERY_WAITS = 5;

const ANY_FIRMATA: ExpectedFirmware = {
  wrongFirmware: (port, { name }) =>
    name === FIRMWARE_NAME ? reasons.ourFirmware(port) : undefined,
  noAnswer: reasons.notFirmata,
};

/** For each pin of a capabilities reply, whether it is an analogue input. */
function analogueInputsIn(capabilities: FirmataMessage): boolean[] {
  const pins: boolean[] = [];
  let isAnalogue = false;
  for (let at = 2; at < capabilities.length - 1; at++) {
    if (capabilities[at] === END_OF_PIN) {
      pins.push(isAnalogue);
      isAnalogue = false;
    } else {
      isAnalogue ||= capabilities[at] === ANALOGUE_MODE;
      // The mode's resolution follows it.
      at++;
    }
  }
  return pins;
}

/** In place of a reply that never comes: the analogue inputs, if any, counted in their order. */
function analogueMapOf(inputs: readonly boolean[]): FirmataMessage {
  let channel = 0;
  const channels = inputs.map((isAnalogue) => (isAnalogue ? channel++ : NOT_ANALOGUE));
  return [START_SYSEX, ANALOGUE_MAP.reply, ...channels, END_SYSEX];
}

async function ask(
  channel: Channel,
  { query, reply }: typeof CAPABILITIES,
  longest = Infinity,
): Promise<FirmataMessage | undefined> {
  for (let tried = 0; tried < QUERY_TRIES && channel.isLive; tried++) {
    // The board's buffer may have overflowed in the middle of a message while it started.
    channel.write([END_SYSEX, START_SYSEX, query, END_SYSEX]);
    let arrived = 0;
    for (let quiet = 0; quiet < QUERY_WAITS; quiet++) {
      const message = await channel.wait(REPLY_MS, (it) =>
        isSysex(it, reply) && it.length <= longest ? it : undefined,
      );
      if (message) return message;
      // A long reply is waited for while it grows.
      const { partial } = channel.reader;
      if (isSysex(partial, reply) && partial.length > arrived) {
        arrived = partial.length;
        quiet = 0;
      }
    }
  }
  return undefined;
}

/** Every Firmata gives its name, so silence here means that the link has failed. */
async function checkLink(channel: Channel): Promise<void> {
  const { outcome } = await identify(channel, TRIES_WHEN_RUNNING, ANY_FIRMATA);
  if (outcome !== 'accepted') throw new Failure(channel.whyUnanswered);
}

/**
 * Gives the board's version, name, capabilities and analogue pins, and changes nothing on it.
 * Rejects with a `Failure` if it is no Firmata, or has our firmware.
 */
export async function handshake(channel: Channel): Promise<readonly FirmataMessage[]> {
  await loadLibraries();
  // An earlier host may have left the board in the middle of a message.
  channel.write([END_SYSEX]);
  let answer = await identify(channel, TRIES_WHEN_OPENED, ANY_FIRMATA);
  if (answer.outcome === 'no answer' && channel.isLive) {
    await channel.setBaudRate(CONFIGURABLE_FIRMATA_3_BAUD);
    answer = await identify(channel, TRIES_WHEN_RUNNING, ANY_FIRMATA);
  }
  if (answer.outcome !== 'accepted') throw new Failure(answer.reason);
  const capabilities = await ask(channel, CAPABILITIES);
  if (!capabilities) {
    await checkLink(channel);
    throw new Failure(reasons.listsNoPins(channel.name));
  }
  // ConfigurableFirmata without its analogue module never answers the query for the map.
  const inputs = analogueInputsIn(capabilities);
  const analogue = inputs.includes(true)
    ? await ask(channel, ANALOGUE_MAP, inputs.length + 3)
    : undefined;
  if (!analogue) await checkLink(channel);
  return [...answer.messages, capabilities, analogue ?? analogueMapOf(inputs)];
}

/** A firmata-io that is ready at once, given the messages of a `handshake`. */
export function createPlugin(messages: readonly FirmataMessage[]): {
  readonly transport: Transport;
  readonly plugin: FirmataPlugin;
} {
  const transport = new Transport((it) => it[0] !== START_SYSEX || identityIn(it) !== undefined);
  const plugin: unknown = new (libraries().Firmata)(transport, {});
  transport.replay(messages);
  return { transport, plugin: plugin as FirmataPlugin };
}
