import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../support/command.ts';

const PROGRAM = `import { createSimBoard } from './src/board/sim.ts';
  import { startArcade } from './src/engine/start-arcade.ts';
  import { GAMES, MENU_GAMES } from './src/games/index.ts';
  startArcade({ board: createSimBoard(), games: MENU_GAMES, play: GAMES.squares });`;

const SQUARES_ALONE = `import { markAsPure } from '../kit/guard.ts';
  import { squares } from './squares/game.ts';
  markAsPure(squares);
  export const GAMES = { squares }, MENU_GAMES = [squares];`;

/** Gives a function that times, in a fresh process, a bundle that starts a round of Squares. */
export async function squaresStart(folder: string, others: boolean) {
  const outfile = join(folder, `${others ? 'all' : 'one'}.mjs`);
  const setup = (bundler) => {
    bundler.onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : undefined,
    );
    if (!others)
      bundler.onLoad({ filter: /games.index\.ts$/ }, () => ({ contents: SQUARES_ALONE }));
  };
  await build({
    stdin: { contents: PROGRAM, resolveDir: ROOT },
    outfile,
    bundle: true,
    format: 'esm',
    minifyWhitespace: true,
    plugins: [{ name: 'games', setup }],
  });
  const timer = `const start = performance.now();
    import(require('node:url').pathToFileURL(process.argv[1])).then(() => {
      console.log(String(performance.now() - start));
      process.exit();
    });`;
  return () => Number(execFileSync(process.execPath, ['-e', timer, outfile]));
}
