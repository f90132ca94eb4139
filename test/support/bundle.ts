import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The source files in the built files with these URLs. Any other URL stands for itself. */
export function sourcesOf(root: string, urls: string[]) {
  const parts = JSON.parse(readFileSync(join(root, 'dist/parts.json'), 'utf8'));
  return urls.flatMap((url) => {
    const part = parts[url.slice(url.lastIndexOf('dist/'))];
    return part ? Object.keys(part.inputs) : url;
  });
}
