import { MAX_AGE_MS, type BrokerMessage } from './connection.ts';

/** Room for the longest clue, in any script. */
export const MAX_COMMAND_BYTES = 640;
export const COMMANDS_A_SECOND = 20;
const LOG_EVERY_MS = 60_000;

/** Returns the function that executes a message on the command topic, within the limits. */
export function commandReader(
  sendLine: (line: string) => string | undefined,
  log: (text: string) => void,
): (message: Omit<BrokerMessage, 'topic'>) => void {
  let executedAt: number[] = [];
  /** When the last command was executed, if it was a reset. */
  let resetAt = -Infinity;
  const loggedAt = new Map<string, number>();

  /** One line a minute for each kind, so that a flood cannot fill the log. */
  function ignore(kind: string, why: string): void {
    const now = performance.now();
    if (now - (loggedAt.get(kind) ?? -Infinity) < LOG_EVERY_MS) return;
    loggedAt.set(kind, now);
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
      return ignore('retained', 'It is retained, and would repeat. Send it without that flag.');
    }
    if (payload.length > MAX_COMMAND_BYTES) {
      return ignore('size', `It is longer than ${MAX_COMMAND_BYTES} bytes.`);
    }
    if (late) return ignore('late', `It may have been on its way for over ${MAX_AGE_MS / 1000} s.`);
    const line = new TextDecoder().decode(payload).trim();
    const isReset = line.toLowerCase() === 'reset';
    // A reset locks the box, so it passes the limit, unless it only repeats the one just executed.
    const isUrgent = isReset && performance.now() - resetAt >= 1000 / COMMANDS_A_SECOND;
    if (isTooSoon() && !isUrgent) {
      return ignore('rate', `More than ${COMMANDS_A_SECOND} came in a second.`);
    }
    resetAt = isReset ? performance.now() : -Infinity;
    const problem = sendLine(line);
    if (problem !== undefined) ignore('invalid', problem);
  };
}
