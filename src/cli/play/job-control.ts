// A job in the background is stopped as soon as it reads its terminal or changes its mode, and Node
// can neither ignore those signals nor ask who has the terminal. So the system is asked.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { silenceTerminal } from '../output.ts';

const HAS_JOB_CONTROL = process.platform !== 'win32';

/** The ids of our process group and of the terminal's foreground group. */
function processGroups(): readonly (string | undefined)[] {
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-o', 'pgid=', '-o', 'tpgid=', '-p', `${process.pid}`]);
    return String(stdout).trim().split(/\s+/);
  }
  const stat = readFileSync('/proc/self/stat', 'latin1');
  const [, , own, , , foreground] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return [own, foreground];
}

/** Whether we have a terminal but are not in its foreground, as after `&`, `bg` or `setsid`. */
export function inBackground(): boolean {
  if (!HAS_JOB_CONTROL || ![0, 1, 2].some(isatty)) return false;
  const [own, foreground] = processGroups();
  return own !== foreground;
}

/** With `stty tostop`, writing to the terminal stops a job in the background too. */
export function avoidBeingStopped(): void {
  const terminal = [1, 2].find(isatty);
  if (terminal === undefined) return;
  const { stdout } = spawnSync('stty', ['-a'], { stdio: [terminal, 'pipe', 'ignore'] });
  if (/\stostop\b/.test(String(stdout))) silenceTerminal();
}

/** Calls `pause` before Ctrl-Z stops the process, and the function that it returns once it continues. */
export function onSuspend(pause: () => () => void): void {
  if (!HAS_JOB_CONTROL) return;
  process.once('SIGTSTP', () => {
    const resume = pause();
    // With no listener left this stops the process, and returns once it is continued.
    process.kill(process.pid, 'SIGTSTP');
    resume();
    onSuspend(pause);
  });
}
