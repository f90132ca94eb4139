import { hash } from 'node:crypto';
import type { AboutNode, VenueLook } from '../../page/protocol.ts';
import { coloursOf } from './colours.ts';
import { readPicture } from './files.ts';

export interface LookSettings {
  readonly logo?: string | null;
  readonly accent?: string | null;
  readonly background?: string | null;
  readonly about?: string | null;
}

export interface LoadedLook {
  /** Plain data, for `pageConfig`. */
  readonly look: VenueLook;
  /** The pictures to put beside the page, by name. */
  readonly files: ReadonlyMap<string, Buffer>;
}

/**
 * Reads a venue's logo, colours and About page. `embed` says which pictures become `data:`
 * addresses in place of files. A site that cannot set headers must embed at least SVG, whose
 * scripts would run if its file were opened by itself.
 */
export async function loadLook(
  { logo = null, accent = null, background = null, about = null }: LookSettings,
  embed: 'none' | 'svg' | 'all' = 'none',
): Promise<LoadedLook> {
  const files = new Map<string, Buffer>();
  function addPicture(path: string, setting: string): string {
    const { extension, type, bytes } = readPicture(path, setting);
    if (embed === 'all' || embed === extension)
      return `data:${type};base64,${bytes.toString('base64')}`;
    // Named by its content, so no path is given away and a changed picture is fetched again.
    const name = `picture-${hash('sha256', bytes).slice(0, 16)}.${extension}`;
    files.set(name, bytes);
    return name;
  }

  const pages: Record<string, readonly AboutNode[]> = {};
  if (about !== null) {
    const { aboutFiles, readAbout } = await import('./about.ts');
    for (const [language, file] of aboutFiles(about)) {
      pages[language] = readAbout(file, (path) => addPicture(path, 'kiosk.about'));
    }
  }
  const look = {
    logo: logo && addPicture(logo, 'kiosk.logo'),
    colours: coloursOf(accent, background),
    about: pages,
  };
  return { look, files };
}
