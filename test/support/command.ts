import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Node's arguments for the built command. With FROM_SOURCE=1, tests need no build first. */
export const COMMAND = process.env.FROM_SOURCE
  ? ['--import', import.meta.resolve('tsx'), join(ROOT, 'src/cli/bin.ts')]
  : [join(ROOT, 'dist/cli/bin.js')];

/** An environment whose settings and data live under `home`, away from the user's own. */
export function isolatedEnv(home: string) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('NINELIGHT_'));
  return {
    ...Object.fromEntries(inherited),
    // From another folder, tsx would not find the path of `ninelight/game`.
    ...(process.env.FROM_SOURCE && { TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.json') }),
    HOME: home,
    XDG_CONFIG_HOME: join(home, 'config'),
    XDG_DATA_HOME: join(home, 'data'),
    APPDATA: join(home, 'config'),
    LOCALAPPDATA: join(home, 'data'),
  };
}

/** Starts `ninelight`, and kills it when the test ends. */
export function startCommand(
  args: string[],
  { home = scratchFolder(), env = {}, command = COMMAND } = {},
) {
  const child = spawn(process.execPath, [...command, ...args], {
    env: { ...isolatedEnv(home), ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {});
  const finished = new Promise<{ status: number | null; stdout: string; stderr: string }>((done) =>
    child.on('close', (status) => done({ status, ...output })),
  );
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await finished;
  });
  return {
    child,
    output,
    finished,
    /** The complete lines of JSON written so far. */
    events: () => jsonLines(output.stdout),
    send: (line: string) => child.stdin.write(`${line}\n`),
  };
}

/** Runs `ninelight` to its end with `input` on stdin. */
export function runCommand(
  args: string[],
  {
    input = '',
    ...options
  }: { input?: string | Buffer; home?: string; env?: object; command?: string[] } = {},
) {
  const { child, finished } = startCommand(args, options);
  child.stdin.end(input);
  return finished;
}

export function jsonLines(text: string) {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
