import { pinName, type BoardTuning, type Pin, type Wiring } from '../../grid/wiring.ts';
import type { Workbench } from '../setup/workbench.ts';

export const USUAL_CHECKS = ['port', 'firmware', 'link', 'leds', 'keys', 'piezo'] as const;
/** The relay may open a lock, so it is checked only when it is named. */
export const CHECKS = [...USUAL_CHECKS, 'relay'] as const;
export type Check = (typeof CHECKS)[number];

/** A board that has answered, and what the settings say about it. */
export interface BoardUnderTest {
  readonly bench: Workbench;
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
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

export function needsPerson(what: string): Finding {
  return skipped(`Not checked: ${what}. Run this in a terminal, beside the board.`);
}

/** The fault of settings that name any of these pins, if the board lacks it or it has two uses. */
export function missingPins({ probe }: Workbench, pins: readonly Pin[]): Finding | undefined {
  if (probe.pinClash) return failed(probe.pinClash);
  const names = [...new Set(pins)].filter((pin) => !probe.pins.includes(pin)).map(pinName);
  if (names.length === 0) return undefined;
  return failed(
    `The settings name pins that this board lacks: ${names.join(', ')}. Run \`ninelight setup\`.`,
  );
}
