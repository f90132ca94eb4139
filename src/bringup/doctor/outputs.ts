import { phrases } from '../../board/phrases.ts';
import { relayOf } from '../../grid/wiring.ts';
import { PIEZO_QUESTION } from '../setup/outputs.ts';
import { NO_SOUND_ADVICE, pinsNamed } from '../words.ts';
import { failed, needsPerson, ok, skipped, type BoardUnderTest, type Finding } from './check.ts';

const RELAY_MS = 1000;

export async function checkPiezo({ bench, wiring, attended }: BoardUnderTest): Promise<Finding> {
  if (!bench.probe.tone) return skipped('Not checked: Firmata plays no tones.');
  if (wiring.piezoPin === null) {
    return skipped(`The wiring has no piezo. If you have fitted one, run ${phrases.setup}.`);
  }
  if (!attended) return needsPerson('whether the piezo sounds');
  const pin = pinsNamed([wiring.piezoPin]);
  const answer = await bench.askWhileBeeping(PIEZO_QUESTION, [wiring.piezoPin]);
  if (answer === 'none') return skipped('No piezo is fitted; the games need none.');
  if (answer === 'yes') return ok(`The piezo sounds on ${pin}.`);
  return failed(
    `Nothing sounds on ${pin}. ${NO_SOUND_ADVICE} If it is on another pin, ${phrases.setup} finds it.`,
  );
}

export async function checkRelay({ bench, wiring, attended }: BoardUnderTest): Promise<Finding> {
  const relay = relayOf(wiring);
  if (!bench.hasOurFirmware) return skipped("Not checked: a relay needs Ninelight's own firmware.");
  if (!relay)
    return skipped(`The wiring has no relay. If you have fitted one, ${phrases.nameRelayPin}.`);
  const pin = pinsNamed([relay.pin]);
  const ready = {
    id: 'relay-ready',
    text: `Switch the relay on ${pin} on for a second? Whatever it holds will open.`,
    choices: { no: 'No', yes: 'Yes, I am watching' },
  };
  if (attended && (await bench.ask(ready)) === 'no') return skipped('The relay was left off.');
  await bench.withProbe(async (probe) => probe.pulseRelay?.(RELAY_MS));
  if (!attended)
    return needsPerson(
      `whether the relay followed ${pin}, which went ${relay.active} for a second`,
    );
  const seen = await bench.ask({
    id: 'relay',
    text: 'What did the relay do?',
    choices: {
      yes: 'It went on, and off again',
      inverted: 'It went off, and on again',
      no: 'Nothing',
    },
  });
  if (seen === 'yes') return ok(`The relay switches on ${pin}.`);
  const other = relay.active === 'high' ? 'low' : 'high';
  return failed(
    seen === 'inverted'
      ? `The relay is on when ${pin} is ${other}. Set wiring.relay_active to "${other}", and turn its pull resistor the other way.`
      : `The relay does not follow ${pin}. Check that wire, its supply and the shared ground.`,
  );
}
