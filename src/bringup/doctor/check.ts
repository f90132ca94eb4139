import { phrases } from '../../board/phrases.ts';
import type { StandaloneSettings } from '../../board/standalone/stored.ts';
import { pinName, type BoardTuning, type Pin, type Wiring } from '../../grid/wiring.ts';
import type { Workbench } from '../workbench.ts';

export const USUAL_CHECKS = ['port', 'firmware', 'link', 'leds', 'keys', 'piezo'] as const;
/** The relay may open a lock, so it is checked only when it is named. */
export const CHECKS = [...USUAL_CHECKS, 'relay'] as const;
export type Check = (typeof CHECKS)[number];

/** A board that has answered, and what the settings say about it. */
export interface BoardUnderTest {
  readonly bench: Workbench;
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
  /** What the board should have stored, if it plays with no computer. */
  readonly standalone?: StandaloneSettings;
  /** Whether somebody is there to look, listen and press. */
  readonly attended: boolean;
}

export interface Finding {
  /** A warning leaves the board playable; `skipped` means that nothing is known. */
  readonly status: 'ok' | 'warning' | 'failed' | 'skipped';
  /** What was seen and, unless all is well, what to do. */
  readonly message: string;
}

export const ok = (message: string): Finding => ({ status: 'ok', message });
export const warning = (message: string): Finding => ({ status: 'warning', message });
export const failed = (message: string): Finding => ({ status: 'failed', message });
export const skipped = (message: string): Finding => ({ status: 'skipped', message });

export const NEEDS_PERSON = 'That needs somebody beside the board.';

export function needsPerson(what: string): Finding {
  return skipped(`Not checked: ${what}. ${NEEDS_PERSON}`);
}

/** Fails if the board lacks one of these pins, or the settings give a pin two uses. */
export function missingPins({ probe }: Workbench, pins: readonly Pin[]): Finding | undefined {
  if (probe.pinClash) return failed(probe.pinClash);
  const names = [...new Set(pins)].filter((pin) => !probe.pins.includes(pin)).map(pinName);
  if (names.length === 0) return undefined;
  return failed(
    `The settings name pins that this board lacks: ${names.join(', ')}. Run ${phrases.setup}.`,
  );
}

export interface CheckResult extends Finding {
  readonly check: Check;
}

/** One line that sums up a run. */
export function verdictText(results: readonly CheckResult[]): string {
  const checksWith = (status: Finding['status']): string =>
    [
      ...new Set(results.filter((result) => result.status === status).map(({ check }) => check)),
    ].join(', ');
  const [faults, warned, unchecked] = (['failed', 'warning', 'skipped'] as const).map(checksWith);
  return [
    faults ? `Faults to fix: ${faults}.` : 'No fault was found.',
    warned && `Worth a look: ${warned}.`,
    unchecked && `Not fully checked: ${unchecked}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
