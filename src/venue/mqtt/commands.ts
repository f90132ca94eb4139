import { MAX_AGE_MS, type BrokerMessage } from './connection.ts';

/** Room for the longest clue, in any script. */
export const MAX_COMMAND_BYTES = 640;
export const COMMANDS_A_SECOND = 20;
const REFUSALS_EVERY_MS = 60_000;

/** Returns the function that executes a message on the command topic, within the limits. */
export function commandReader(
  sendLine: (line: string) => string | undefined,
  log: (text: string) => void,
): (message: Omit<BrokerMessage, 'topic'>) => void {
  let executedAt: number[] = [];
  /** When the last command was executed, if it was a reset. */
  let resetAt = -Infinity;
  const refusedAt = new Map<string, number>();

  /** One line a minute for each kind, so that a flood cannot fill the log. */
  function refuse(kind: string, why: string): void {
    const now = performance.now();
    if (now - (refusedAt.get(kind) ?? -Infinity) < REFUSALS_EVERY_MS) return;
    refusedAt.set(kind, now);
    log(`MQTT: a command was ignored. ${why}`);
  }

  function isTooSoon(): boolean {
    const now = performance.now();
    executedAt = executedAt.filter((at) => now - at < 1000);
    if (executedAt.length >= COMMANDS_A_SECOND) return true;
    executedAt.push(now);
    return false;
  }

  return ({ payload, retained, late }) => {
    // An empty message is how a retained one is removed.
    if (payload.length === 0) return;
    if (retained) {
      return refuse('retained', 'It is retained, and would repeat. Send it without that flag.');
    }
    if (payload.length > MAX_COMMAND_BYTES) {
      return refuse('size', `It is longer than ${MAX_COMMAND_BYTES} bytes.`);
    }
    if (late) return refuse('late', `It may have been on its way for over ${MAX_AGE_MS / 1000} s.`);
    const line = new TextDecoder().decode(payload).trim();
    const isReset = line.toLowerCase() === 'reset';
    // A reset locks the box, so it passes the limit, unless it only repeats the one just executed.
    const isUrgent = isReset && performance.now() - resetAt >= 1000 / COMMANDS_A_SECOND;
    if (isTooSoon() && !isUrgent) {
      return refuse('rate', `More than ${COMMANDS_A_SECOND} came in a second.`);
    }
    resetAt = isReset ? performance.now() : -Infinity;
    const wrong = sendLine(line);
    if (wrong !== undefined) refuse('wrong', wrong);
  };
}
