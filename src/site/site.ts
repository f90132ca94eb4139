// The web edition's files, for these settings and games.
import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { buildId, bundleOf, type Files } from '../kiosk/bundles.ts';
import { pageConfig } from '../kiosk/page-config.ts';
import { SHIPPED_LANGUAGES } from '../languages/index.ts';
import type { VenueLook } from '../page/protocol.ts';
import { pageWording } from '../page/texts.ts';
import { USUAL_COLOURS } from '../store/look/colours.ts';
import { loadLook } from '../store/look/look.ts';
import type { Settings } from '../store/settings/settings.ts';
import type { Site } from '../web/site.ts';
import { bundleSite, type MenuGame } from './bundle.ts';

export const INDEX = 'index.html';
/** Marks a single file as one that may be written again. */
export const SINGLE_FILE_MARK = '<meta name="generator" content="ninelight web, single file">';

/** A folder to serve, one file to open from disk, or pages that reload when a game changes. */
export type SiteForm = 'folder' | 'file' | 'watched';

/** Each setting is named here, so that no secret or path comes along with its table. */
function publicPart(
  settings: Settings,
  look: VenueLook,
  form: SiteForm,
  files: Files,
  boardFiles: readonly string[],
): Site {
  const { kiosk, light, sound, play, texts } = settings;
  const languages = kiosk.languages.length > 0 ? kiosk.languages : SHIPPED_LANGUAGES;
  const shown = { kiosk: { ...kiosk, languages }, sound: { ...sound, lockVolume: false } };
  const wording = { language: kiosk.language, texts };
  const { effects, palette, brightness } = light;
  const { opponent, side, holdMenu } = play;
  const { texts: _texts, ...page } = pageConfig(
    { ...settings, ...shown, staff: { pin: null } },
    wording,
    '',
  );
  const site = {
    page,
    look,
    appearance: {
      light: { effects, palette, brightness },
      kiosk: { language: kiosk.language },
      texts,
    },
    arcade: { opponent, side, holdMenu, blockedInitials: kiosk.blockedInitials },
    muted: sound.mute,
    asksInitials: kiosk.initials,
    files: form === 'folder' ? [...files.keys()] : [],
    boardFiles,
    watched: form === 'watched',
  };
  return { ...site, page: { ...site.page, build: buildId(files, JSON.stringify(site)) } };
}

function backgroundOf({ colours }: VenueLook): string {
  return colours['--night'] ?? USUAL_COLOURS.background;
}

function manifestFor(name: string, look: VenueLook): string {
  return JSON.stringify({
    name,
    start_url: '.',
    display: 'standalone',
    background_color: backgroundOf(look),
    theme_color: backgroundOf(look),
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  });
}

type Html = ReturnType<typeof html>;

/** What the page's head loads or holds, and the sources that its policy must allow for that. */
interface Head {
  readonly tags: Html;
  readonly script: string;
  readonly style: string;
}

function entryName(files: Files, ending: string): string {
  return [...files.keys()].find((name) => name.startsWith('app-') && name.endsWith(ending)) ?? '';
}

function linkedHead(files: Files): Head {
  // prettier-ignore
  const tags = html`<link rel="icon" href="icon.svg">
<link rel="manifest" href="manifest.webmanifest">
<link rel="stylesheet" href="${entryName(files, '.css')}">
<script type="module" src="${entryName(files, '.js')}"></script>`;
  return { tags, script: "'self'", style: "'self'" };
}

function inlineHead(files: Files): Head {
  const allow = (code: string): string =>
    `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
  // esbuild escapes `</script`, but after `<!--` a browser can miss the script's real end.
  const script = String(files.get(entryName(files, '.js'))).replaceAll('<!--', '\\x3C!--');
  const style = String(files.get(entryName(files, '.css')));
  const licences = [...files].filter(([name]) => name.endsWith('-licence.txt'));
  // prettier-ignore
  const tags = html`${raw(SINGLE_FILE_MARK)}
<link rel="icon" href="data:image/svg+xml;base64,${files.get('icon.svg')?.toString('base64')}">
<style>${raw(style)}</style>
<script type="module">${raw(script)}</script>
<template>${licences.map(([name, text]) => `${name}\n\n${text.toString()}\n`)}</template>`;
  return { tags, script: allow(script), style: allow(style) };
}

function pageHtml(site: Site, { tags, script, style }: Head): Html {
  const { language, direction, title } = site.page;
  const { texts } = pageWording(language, site.appearance.texts);
  const policy =
    `default-src 'self'; script-src ${script}; style-src ${style}; img-src 'self' data:; ` +
    "font-src 'self' data:; worker-src 'self' blob:; base-uri 'none'; form-action 'none'";
  // prettier-ignore
  return html`<!doctype html>
<html lang="${language}" dir="${direction}" translate="no">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<meta name="theme-color" content="${backgroundOf(site.look)}">
<title>${title}</title>
${tags}
<script id="site" type="application/json">${raw(JSON.stringify(site).replaceAll('<', '\\u003c'))}</script>
</head>
<body><noscript>${texts['page.needs_script']}</noscript></body>
</html>
`;
}

/** The site's files by name, with `INDEX` last. A single file is `INDEX` alone. */
export async function buildSite(
  settings: Settings,
  menu: readonly MenuGame[],
  form: SiteForm,
): Promise<Files> {
  const built = await bundleOf('web');
  const { look, files: pictures } = await loadLook(settings.kiosk, form === 'file' ? 'all' : 'svg');
  const { files: program, boardFiles } = await bundleSite(built, menu, form === 'file');
  const files = new Map([
    ...pictures,
    ...program,
    ...[...built].filter(([name]) => /^(icon\.svg|sw\.js|.+-licence\.txt)$/.test(name)),
    ['manifest.webmanifest', Buffer.from(manifestFor(settings.kiosk.title, look))],
  ]);
  const head = form === 'file' ? inlineHead(files) : linkedHead(files);
  const site = publicPart(settings, look, form, files, boardFiles);
  const page = Buffer.from(String(await pageHtml(site, head)));
  return new Map([...(form === 'file' ? [] : files), [INDEX, page]]);
}
