import { createHash } from 'node:crypto';
import type { EffectLevel } from '../grid/choices.ts';
import type { Texts } from '../grid/text.ts';
import { resource, type Files } from './bundles.ts';
import type { PageConfig } from '../page/protocol.ts';
import { escapeHtml, type Resource } from './replies.ts';
import { PAGE_TEXTS } from '../page/texts.ts';

/** The settings that the kiosk reads. */
export interface KioskSettings {
  readonly kiosk: {
    readonly host: string;
    readonly httpPort: number;
    readonly allowedHosts: readonly string[];
    readonly title: string;
    readonly language: string;
    readonly languages: readonly string[];
  };
  readonly sound: { readonly volume: number; readonly lockVolume: boolean };
  readonly light: { readonly effects: EffectLevel };
  readonly staff: { readonly pin: string | null };
}

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm', 'Rohg'];

/** The public page and everything it loads, as the settings and the language stand. */
export class Site {
  readonly build: string;
  settings: KioskSettings;
  wording: { readonly language: string; readonly texts: Texts };
  readonly #resources: ReadonlyMap<string, Resource>;

  constructor(files: Files, version: string, settings: KioskSettings) {
    const hash = createHash('sha256').update(version);
    for (const bytes of files.values()) hash.update(bytes);
    this.build = hash.digest('hex').slice(0, 16);
    this.#resources = new Map([...files].map(([name, body]) => [`/${name}`, resource(name, body)]));
    this.settings = settings;
    this.wording = { language: settings.kiosk.language, texts: {} };
  }

  get config(): PageConfig {
    const { kiosk, sound, light, staff } = this.settings;
    const { language, texts } = this.wording;
    const { script = '' } = new Intl.Locale(language).maximize();
    const own = Object.entries(texts).filter(([id]) => Object.hasOwn(PAGE_TEXTS, id));
    return {
      language,
      direction: RIGHT_TO_LEFT_SCRIPTS.includes(script) ? 'rtl' : 'ltr',
      texts: { ...PAGE_TEXTS, ...Object.fromEntries(own) },
      build: this.build,
      title: kiosk.title.trim() || 'Ninelight',
      // The language that the kiosk returns to can always be chosen again.
      languages:
        kiosk.languages.length > 0 ? [...new Set([...kiosk.languages, kiosk.language])] : [],
      volume: sound.volume,
      lockVolume: sound.lockVolume,
      calm: light.effects !== 'full',
      staff: staff.pin !== null,
    };
  }

  resourceAt(path: string): Resource | undefined {
    if (path !== '/') return this.#resources.get(path);
    return resource('index.html', Buffer.from(html(this.config)));
  }
}

function html(config: PageConfig): string {
  return `<!doctype html>
<html lang="${escapeHtml(config.language)}" dir="${config.direction}" translate="no">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>${escapeHtml(config.title)}</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="page.css">
<script id="config" type="application/json">${JSON.stringify(config).replaceAll('<', '\\u003c')}</script>
<script type="module" src="page.js"></script>
</head>
<body><noscript>${escapeHtml(config.texts['page.needs_script'])}</noscript></body>
</html>
`;
}
