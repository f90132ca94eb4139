import type { Phrases } from '../../board/phrases.ts';

/** The dialog's buttons that messages name. */
export const LABELS = {
  allSteps: 'Set up a board',
  flash: 'Flash',
  flashStandalone: 'Play with no computer',
  setup: 'Learn the wiring',
  doctor: 'Check the board',
  download: 'Download the wiring',
  otherPort: 'Another port',
};

export const BROWSER_PHRASES: Phrases = {
  flash: `“${LABELS.flash}”`,
  flashStandalone: `“${LABELS.flashStandalone}”`,
  setup: `“${LABELS.setup}”`,
  doctor: `“${LABELS.doctor}”`,
  portList: `“${LABELS.otherPort}” lists the ports`,
  wiringList: `the file from “${LABELS.download}”`,
  wiringSays: 'the kept wiring says',
  update: 'Reload this page',
  nameRelayPin: 'name its pin',
  lightenLoad: 'give the LEDs a supply of their own',
  avoidNoise: 'a USB socket with no hub',
  whySlowLink: 'the speed that a browser keeps to',
  withFirmata: 'with the ninelight command',
  useFirmata:
    'It then needs standard Firmata and the ninelight command, since this page cannot drive it.',
};
