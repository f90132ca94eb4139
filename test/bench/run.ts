// `npm run bench [-- part…]`. Each part runs in a process of its own, so that none warms another.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Figure } from './figure.ts';

const PARTS = ['link', 'standalone', 'firmata', 'kiosk', 'journal', 'start'];

// These slow every start of Node, the first by some 50 ms, which would flatter each ratio of starts.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_OPTIONS;

async function figuresOf(part: string) {
  const child = fork(fileURLToPath(import.meta.url), [part], { stdio: ['ignore', 2, 2, 'ipc'] });
  let figures: Figure[] | undefined;
  child.on('message', (message) => (figures = message as Figure[]));
  await once(child, 'close');
  return figures;
}

function printTable(figures: Figure[]) {
  console.log('| measure | compared with | measured | target | |\n| --- | --- | --- | --- | --- |');
  for (const { measure, baseline = '', measured, target = '', met } of figures) {
    const verdict = met === undefined ? '' : met ? 'met' : 'MISSED';
    console.log(`| ${[measure, baseline, measured, target, verdict].join(' | ')} |`);
  }
}

async function report(parts: string[]) {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`Node ${process.version}, ${machine}, load ${loadavg()[0].toFixed(1)}.`);
  console.log(
    'The chip is emulated. A real USB bridge adds a delay of its own, which is left out.',
  );
  for (const part of parts) {
    console.log(`\n## ${part}\n`);
    const figures = await figuresOf(part);
    if (figures) printTable(figures);
    else console.log('It failed to run.');
    if (!figures?.every(({ met }) => met !== false)) process.exitCode = 1;
  }
}

const asked = process.argv.slice(2);
if (asked.some((part) => !PARTS.includes(part))) {
  console.error(`The parts are ${PARTS.join(', ')}.`);
  process.exitCode = 2;
} else if (process.send) {
  const { measure } = await import(`./${asked[0]}.ts`);
  process.send(await measure(), () => process.exit());
} else {
  await report(asked.length > 0 ? asked : PARTS);
}
