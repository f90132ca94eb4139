// The shared messages name the command's verbs, flags and settings. Here they name the dialog's buttons.
import { USE_FIRMATA } from '../../bringup/flash/other-boards.ts';

/** The buttons, by the commands that they stand for. */
export const LABELS = {
  flash: 'Flash',
  setup: 'Learn the wiring',
  doctor: 'Check the board',
  'flash --standalone': 'Play with no computer',
};

const ELSEWHERE = 'with the ninelight command, though not in a browser';

const REWORDINGS: readonly (readonly [string | RegExp, string])[] = [
  [USE_FIRMATA, `Such a board plays ${ELSEWHERE}: see docs/firmata.md.`],
  [' The board can still play.', ''],
  [', or keep it and play with `--board firmata`', ''],
  [' (`ninelight ports`)', ''],
  ['Check `ninelight config`, or run', 'Run'],
  ['Update Ninelight', 'Reload this page'],
  ['set wiring.relay_pin first', 'name its pin first'],
  [', as the settings ask', ', the speed that a browser keeps to'],
  [
    ', fit the large capacitor, or lower current_limit_ma under [board]',
    ', or fit the large capacitor',
  ],
  [", or lower the LEDs' current limit", ''],
  [', or turn the fast link off', ''],
  ['the settings say', 'the kept wiring says'],
  ['The settings name', 'The kept wiring names'],
  [/\bRun `/g, 'Choose `'],
  [/\brun `/g, 'choose `'],
  ...Object.entries(LABELS).map(
    ([verb, label]) => [`\`ninelight ${verb}\``, `“${label}”`] as const,
  ),
];

export function forBrowser(message: string): string {
  return REWORDINGS.reduce((text, [from, to]) => text.replaceAll(from, to), message);
}
