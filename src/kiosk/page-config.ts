// The public page's configuration and HTML.
import { html, raw } from 'hono/html';
import type { EffectLevel } from '../grid/choices.ts';
import type { Texts } from '../grid/text.ts';
import type { PageConfig, VenueLook } from '../page/protocol.ts';
import { aboutIn, pageWording } from '../page/texts.ts';

/** The settings that the kiosk reads. */
export interface KioskSettings {
  readonly kiosk: {
    readonly host: string;
    readonly httpPort: number;
    readonly allowedHosts: readonly string[];
    readonly publicUrl?: string | null;
    readonly title: string;
    readonly language: string;
    readonly languages: readonly string[];
  };
  readonly sound: { readonly volume: number; readonly lockVolume: boolean };
  readonly light: { readonly effects: EffectLevel };
  readonly staff: { readonly pin: string | null };
}

export function pageConfig(
  { kiosk, sound, light, staff }: KioskSettings,
  { language, texts }: { readonly language: string; readonly texts: Texts },
  build: string,
  look?: VenueLook,
): PageConfig {
  return {
    ...pageWording(language, texts),
    build,
    ...(look && { ...look, about: aboutIn(look, language) }),
    title: kiosk.title.trim() || 'Ninelight',
    // The language that the kiosk returns to can always be chosen again.
    languages: kiosk.languages.length > 0 ? [...new Set([...kiosk.languages, kiosk.language])] : [],
    volume: sound.volume,
    lockVolume: sound.lockVolume,
    calm: light.effects !== 'full',
    staff: staff.pin !== null,
  };
}

export function pageHtml(config: PageConfig): ReturnType<typeof html> {
  const json = JSON.stringify(config).replaceAll('<', '\\u003c');
  // prettier-ignore
  return html`<!doctype html>
<html lang="${config.language}" dir="${config.direction}" translate="no">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>${config.title}</title>
<link rel="icon" href="${config.logo ?? 'icon.svg'}">
<link rel="stylesheet" href="page.css">
<script id="config" type="application/json">${raw(json)}</script>
<script type="module" src="page.js"></script>
</head>
<body><noscript>${config.texts['page.needs_script']}</noscript></body>
</html>
`;
}
