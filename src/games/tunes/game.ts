import {
  B1,
  B3,
  C1,
  C2,
  C3,
  dim,
  nine,
  PALETTES,
  RING,
  type Change,
  type Frame,
  type Game,
  type Look,
  type Nine,
  type Palette,
  type RoundView,
  type Stage,
  type Tint,
  type Tune,
  type Words,
} from 'ninelight/game';
import {
  RECORD_KEY,
  rules,
  sounding,
  startOf,
  stateOf,
  voiceOf,
  type TunesPosition,
} from './rules.ts';

/** One octave of C major, rising from the bottom left as a keypad's digits do. */
const KEYS: Nine<{ readonly label: string; readonly hz: number; readonly tint: Tint }> = [
  { label: 'la', hz: 880, tint: 'blue' },
  { label: 'si', hz: 988, tint: 'violet' },
  { label: 'do', hz: 1047, tint: 'red' },
  { label: 'fa', hz: 698, tint: 'green' },
  { label: 'REC', hz: 0, tint: 'red' },
  { label: 'sol', hz: 784, tint: 'white' },
  { label: 'do', hz: 523, tint: 'red' },
  { label: 're', hz: 587, tint: 'orange' },
  { label: 'mi', hz: 659, tint: 'yellow' },
];

const SILENT_GLOW = 0.18;
const RECORDING_PULSE_MS = 1200;

const stage: Stage<TunesPosition> = {
  suits: ({ deadKeys }) => !deadKeys.includes(RECORD_KEY) && deadKeys.length <= 2,
  // Until the player records a phrase, it is the start of Beethoven's Ode to Joy.
  deal: () => ({
    position: startOf([C3, C3, B1, B3, B3, B1, C3, C2, C1, C1, C2, C3, C2, C1, C1]),
  }),
};

function look(position: TunesPosition, palette: Palette = PALETTES.standard): Nine<Look> {
  const [keys, state] = [sounding(position), stateOf(position)];
  return nine((cell) => {
    const { label, tint } = KEYS[cell];
    if (cell !== RECORD_KEY)
      return { look: keys.includes(cell) ? palette.tints[tint] : 'dark', label };
    const name = `tunes.key.${state}`;
    if (state === 'playing') return { look: 'half', shape: 'diamond', name };
    return state === 'free'
      ? { look: 'dark', label, name }
      : { look: palette.tints[tint], shape: 'disc', name };
  });
}

/** Every note glows faintly in its colour, and the centre pulses while it records. */
function lights(still: Frame, view: RoundView<TunesPosition>): Frame {
  const { position, moment, effects, palette } = view;
  if (effects === 'off') return still;
  const keys = sounding(position);
  return nine((cell) => {
    if (cell !== RECORD_KEY)
      return dim(palette.tints[KEYS[cell].tint], keys.includes(cell) ? 1 : SILENT_GLOW);
    const pulses = position.recording && effects === 'full';
    return dim(still[cell], pulses ? 0.6 + 0.4 * moment.wave(0, RECORDING_PULSE_MS) : 1);
  });
}

function sound({ to, move }: Change<TunesPosition>): Tune | undefined {
  return move?.[0] === RECORD_KEY ? [{ hz: to.recording ? 2093 : 1568, ms: 40 }] : undefined;
}

const words: Words<TunesPosition> = {
  prompt: ({ position, say }) => say(`tunes.${stateOf(position)}`),
  // Speech would drown the notes, so only the recorder is announced.
  announce: ({ position, change, say }) =>
    change && stateOf(change.from) === stateOf(position) ? '' : say(`tunes.${stateOf(position)}`),
};

export const tunes: Game<TunesPosition> = {
  id: 'tunes',
  endless: true,
  rules,
  look,
  keys: () => RING,
  modes: [{ id: 'free', stages: [stage] }],
  words,
  lights,
  sound,
  tone(position) {
    const key = voiceOf(position);
    return key === undefined ? undefined : KEYS[key].hz;
  },
  translations: () => import('./languages.ts'),
  texts: {
    'game.tunes': 'Tunes',
    'game.tunes.rule1': 'Each outer key is a note. Hold several for a chord.',
    'game.tunes.rule2':
      'The centre records, and then plays back. Press it twice to hear that again.',
    'tunes.label.do': 'do',
    'tunes.label.re': 're',
    'tunes.label.mi': 'mi',
    'tunes.label.fa': 'fa',
    'tunes.label.sol': 'sol',
    'tunes.label.la': 'la',
    'tunes.label.si': 'si',
    'tunes.label.REC': 'REC',
    'tunes.key.free': 'record',
    'tunes.key.recording': 'play back',
    'tunes.key.playing': 'stop',
    'tunes.free': 'Play what you like. The centre records.',
    'tunes.recording': 'Recording. The centre plays it back.',
    'tunes.playing': 'Playing back. Join in, or stop it with the centre.',
  },
};
