// Home Assistant's MQTT discovery: one retained message for each entity of the device.
import { hash } from 'node:crypto';
import { VERSION } from '../../common/version.ts';
import { titleOf, type Game } from '../../kit/game.ts';
import type { Settings } from '../../store/settings/settings.ts';

const EVENT_TYPES = ['solved', 'reset'];

/** By component and name. Null is an entity that is not offered. */
function entitiesOf(
  { topic, commands }: Settings['mqtt'],
  names: Record<string, string>,
): Record<string, object | null> {
  const button = (name: string, line: string): object | null =>
    commands ? { name, command_topic: `${topic}/command`, payload_press: line } : null;
  return {
    'sensor/phase': {
      name: 'Phase',
      state_topic: `${topic}/state`,
      value_template: '{{ value_json.phase }}',
      json_attributes_topic: `${topic}/state`,
    },
    'sensor/game': {
      name: 'Game',
      state_topic: `${topic}/state`,
      value_template: `{{ ${JSON.stringify(names)}.get(value_json.game, '-') }}`,
    },
    'binary_sensor/problem': {
      name: 'Problem',
      device_class: 'problem',
      state_topic: `${topic}/health`,
      value_template:
        "{{ 'OFF' if value_json.ok and not value_json.faults and not value_json.problems else 'ON' }}",
      json_attributes_topic: `${topic}/health`,
    },
    'sensor/step': {
      name: 'Step',
      state_topic: `${topic}/state`,
      value_template: '{{ value_json.step | default(1) }}',
    },
    'binary_sensor/relay': {
      name: 'Relay',
      state_topic: `${topic}/state`,
      value_template: "{{ 'ON' if value_json.relay | default(false) else 'OFF' }}",
    },
    'event/puzzle': {
      name: 'Puzzle',
      state_topic: `${topic}/event`,
      event_types: EVENT_TYPES,
      // Home Assistant ignores an empty object.
      value_template: `{{ ({'event_type': value_json.type} if value_json.type in ${JSON.stringify(EVENT_TYPES)} else {}) | tojson }}`,
    },
    'button/hint': button('Hint', 'hint'),
    'button/reset': button('Reset', 'reset'),
    'button/solve': button('Solve', 'solve'),
  };
}

/** Topics and their payloads. An empty payload removes an entity that an earlier run announced. */
export function discoveryMessages(
  { station, mqtt, texts }: Pick<Settings, 'station' | 'mqtt' | 'texts'>,
  games: Iterable<Game>,
): [topic: string, payload: string][] {
  // An id takes only a-z, 0-9, _ and -, and a topic may be in any script.
  const id = `ninelight_${hash('sha256', mqtt.topic).slice(0, 12)}`;
  const device = {
    identifiers: [id],
    name: `Ninelight ${station}`,
    model: 'Ninelight',
    sw_version: VERSION,
  };
  const names = Object.fromEntries(
    Array.from(games, (game) => [game.id, texts[`game.${game.id}`] ?? titleOf(game)]),
  );
  return Object.entries(entitiesOf(mqtt, names)).map(([path, entity]) => {
    const [component, name] = path.split('/');
    const uniqueId = `${id}_${name}`;
    const shared = { unique_id: uniqueId, availability_topic: `${mqtt.topic}/status`, device };
    const payload = entity ? JSON.stringify({ ...entity, ...shared }) : '';
    return [`homeassistant/${component}/${uniqueId}/config`, payload];
  });
}
