// The wiring file, which both `ninelight setup` and the web edition write.
import { keyName, type Key } from '../grid/input.ts';
import { pinName, relayOf, stripPinOf, type Pin, type Wiring } from '../grid/wiring.ts';

/** A wiring by its settings' names. Leaves out parts that are not fitted and have no default pin. */
export function wiringTable(wiring: Wiring): Record<string, unknown> {
  const { rowPins, columnPins, keys, keyPins, ledCount, cellLeds, colourOrder, lampPins } = wiring;
  const relay = relayOf(wiring);
  return {
    ...(keyPins ? { key_pins: keyPins } : { row_pins: rowPins, column_pins: columnPins, keys }),
    start_pin: wiring.startPin,
    colour_pin: wiring.colourPin,
    led_pin: stripPinOf(wiring),
    ...(ledCount > 0 && { led_count: ledCount, cell_leds: cellLeds, colour_order: colourOrder }),
    ...(lampPins && { lamp_pins: lampPins, lamp_active: wiring.lampActive ?? 'high' }),
    piezo_pin: wiring.piezoPin,
    ...(relay && { relay_pin: relay.pin, relay_active: relay.active }),
  };
}

function tomlValue(name: string, value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => tomlValue(name, item)).join(', ')}]`;
  if (value === null) return '"none"';
  if (name === 'keys') return `"${keyName(value as Key)}"`;
  return JSON.stringify(name.includes('_pin') ? pinName(value as Pin) : value);
}

export function wiringFileText(wiring: Wiring): string {
  return [
    '# Written by `ninelight setup`, which replaces it each time. The settings file overrides it.',
    'version = 1',
    '',
    '[wiring]',
    ...Object.entries(wiringTable(wiring)).map(([name, is]) => `${name} = ${tomlValue(name, is)}`),
    '',
  ].join('\n');
}
