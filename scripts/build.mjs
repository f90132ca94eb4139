// Builds dist/ from src/. As npm's `prepare`, it also runs in a bare clone during a git install.
import { rmSync } from 'fs';
import { join } from 'path';
import './ready.mjs';
import { ROOT, runNode, stop } from './tools.mjs';

rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
const built =
  runNode(['node_modules/typescript/bin/tsc', '--project', 'tsconfig.build.json']) &&
  runNode(['scripts/build-node.mjs']) &&
  runNode(['scripts/build-page.mjs']);
if (!built) stop('The build failed. See the messages above.');
