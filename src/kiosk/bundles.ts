import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import type { Context, MiddlewareHandler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { Failure, messageOf } from '../common/errors.ts';

export type Files = ReadonlyMap<string, Buffer>;
type BundleName = 'page' | 'staff' | 'web';

const ACCEPTS_GZIP = /\bgzip\b(?!;\s*q=0(\.0*)?\s*(,|$))/;

const bundles: Partial<Record<BundleName, Promise<Files>>> = {};

/** The built files of the public page, the staff site or the web edition, by name. */
export function bundleOf(page: BundleName): Promise<Files> {
  return (bundles[page] ??= (import.meta.url.endsWith('.ts') ? bundleSource : readBundle)(page));
}

/** A checkout that runs through tsx builds the page afresh, so it is never older than its source. */
async function bundleSource(page: BundleName): Promise<Files> {
  const script = new URL('../../scripts/build-page.mjs', import.meta.url).href;
  const { bundle } = (await import(script)) as { bundle: (page: BundleName) => Promise<Files> };
  return bundle(page);
}

async function readBundle(page: BundleName): Promise<Files> {
  const folder = new URL(`../pages/${page}/`, import.meta.url);
  try {
    const files = new Map<string, Buffer>();
    for (const name of new Set([`${page}.js`, ...(await readdir(folder)).sort()])) {
      if (getMimeType(name)) files.set(name, await readFile(new URL(name, folder)));
    }
    return files;
  } catch (error) {
    throw new Failure(
      `The built page cannot be read (${messageOf(error)}). ` +
        'Install Ninelight again or, in a clone, run "npm run build".',
    );
  }
}

/** Changes with the version or any file, which makes open pages reload. */
export function buildId(files: Files, version: string): string {
  const hash = createHash('sha256').update(version);
  for (const bytes of files.values()) hash.update(bytes);
  return hash.digest('hex').slice(0, 16);
}

/** Compresses a text file once, so that requests for it take no time from the board. */
export function fileHandler(name: string, plain: Buffer, headers = {}): (c: Context) => Response {
  const type = getMimeType(name) ?? 'application/octet-stream';
  const gzipped = type.startsWith('text/') ? gzipSync(plain) : undefined;
  return (c) => {
    const body = (ACCEPTS_GZIP.test(c.req.header('Accept-Encoding') ?? '') && gzipped) || plain;
    return c.body(new Uint8Array(body), 200, {
      ...headers,
      'Content-Type': type,
      'Content-Length': String(body.length),
      Vary: 'Accept-Encoding',
      ...(body === gzipped && { 'Content-Encoding': 'gzip' }),
    });
  };
}

/** Serves a bundle on a route that has a `:file` parameter. */
export function serveFiles(files: Files, headers?: Record<string, string>): MiddlewareHandler {
  const handlers = new Map(
    [...files].map(([name, body]) => [name, fileHandler(name, body, headers)]),
  );
  return async (c, next) => handlers.get(c.req.param('file') ?? '')?.(c) ?? next();
}
