// Builds dist/ from src/. As npm's `prepare`, it also runs in a bare clone during a git install.
import { chmodSync, readdirSync, rmSync } from 'fs';
import { join } from 'path';
import './ready.mjs';
import { ROOT, runNode, stop } from './tools.mjs';

rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
const built =
  runNode([join(ROOT, 'scripts/align-bundled.mjs')]) &&
  runNode([join(ROOT, 'node_modules/typescript/bin/tsc')]) &&
  runNode([join(ROOT, 'scripts/build-page.mjs')]);
if (!built) stop('The build failed. See the messages above.');
chmodSync(join(ROOT, 'dist/cli/bin.js'), 0o755);
// The pages are served from their bundles. Node imports only these of their modules.
for (const folder of ['dist/page', 'dist/web'].map((name) => join(ROOT, name))) {
  for (const name of readdirSync(folder)) {
    if (!/^(protocol|site|texts)\./.test(name)) rmSync(join(folder, name), { recursive: true });
  }
}
