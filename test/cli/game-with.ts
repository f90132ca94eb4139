import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

export const CHASE = readFileSync(join(ROOT, 'test/support/plug-in.mjs'), 'utf8');

/** The sample game, which runs `atLoad` as it loads and `atPlay` in each `rules.play`. */
export function gameWith({ atLoad = '', atPlay = '' }) {
  const home = scratchFolder();
  const file = join(home, 'game.mjs');
  writeFileSync(
    file,
    `${CHASE.replace('export default', 'const game =')}
    ${atLoad};
    const play = (...args) => { ${atPlay}; return game.rules.play(...args); };
    export default { ...game, rules: { ...game.rules, play } };`,
  );
  const config = join(home, 'settings.toml');
  writeFileSync(config, '[play]\ngames = ["./game.mjs", "squares"]');
  const run = (args, input = '') =>
    runCommand([...args, '--json', '--config', config], { home, input });
  return { file, run, win: () => run(['play', file, '--position', '8'], 'press C3\n') };
}
