// Advice about a board names what the user can do, which differs between the command and a browser.

const COMMAND_PHRASES = {
  flash: '`ninelight flash`',
  flashStandalone: '`ninelight flash --standalone`',
  setup: '`ninelight setup`',
  doctor: '`ninelight doctor`',
  portList: '`ninelight ports`',
  wiringList: '`ninelight config`',
  wiringSays: 'the settings say',
  update: 'Update Ninelight',
  nameRelayPin: 'set wiring.relay_pin',
  lightenLoad: 'lower current_limit_ma under [board]',
  avoidNoise: 'turn the fast link off',
  whySlowLink: 'as the settings ask',
  withFirmata: 'with `--board firmata`',
  useFirmata:
    'Put StandardFirmata or ConfigurableFirmata on it with the Arduino IDE, and add `--board firmata` ' +
    'to `ninelight setup` and `ninelight play`.',
};

export type Phrases = Readonly<typeof COMMAND_PHRASES>;

/** Read these as a message is made, never as a module loads, since a host may replace them. */
export let phrases: Phrases = COMMAND_PHRASES;

export function setPhrases(own: Phrases): void {
  phrases = own;
}
