import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { serveSite } from '../../src/site/server.ts';
import { isSameMachine } from '../../src/kiosk/access.ts';
import { connect, FROM_AFAR, get, healthOf, openKiosk } from './kiosk.ts';

describe('the kiosk’s routes', () => {
  it('serves the page under a policy that allows nothing inline or from elsewhere', async () => {
    const { url } = await openKiosk();
    const { status, headers } = await get(url, '/?from=launcher');
    expect(status).toBe(200);
    expect(headers['content-security-policy']).toMatch(
      /^default-src 'none'.*frame-ancestors 'none'/,
    );
    expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|https?:|data:/);
    expect(headers['cache-control']).toBe('no-store');
  });

  it('compresses only for a client that asks', async () => {
    const { url } = await openKiosk();
    const plain = await get(url, '/page.js', { 'accept-encoding': 'gzip;q=0' });
    const packed = await get(url, '/page.js', { 'accept-encoding': 'br, gzip' });
    expect(gunzipSync(packed.body).toString()).toBe(plain.text);
  });

  it('carries the licence of its typeface', async () => {
    const { url } = await openKiosk();
    expect((await get(url, '/outfit-licence.txt')).text).toContain('SIL Open Font License');
  });

  it.each(['/server.js', '/../package.json', '/%2e%2e/package.json', '//', '/%', '/__proto__'])(
    'has nothing at %s',
    async (path) => {
      expect((await get((await openKiosk()).url, path)).status).toBe(404);
    },
  );

  it('answers HEAD with the headers of GET', async () => {
    const { url } = await openKiosk();
    for (const path of ['/', '/page.css', '/health', '/nothing']) {
      const [whole, head] = [await get(url, path), await get(url, path, {}, 'HEAD')];
      expect([head.status, head.text]).toEqual([whole.status, '']);
      expect(head.headers).toMatchObject({
        'content-type': whole.headers['content-type'],
        'x-content-type-options': 'nosniff',
      });
    }
  });

  it('leaves Node’s Request and Response to the program that runs it', async () => {
    const before = [Request, Response];
    const { url } = await openKiosk();
    (await serveSite(new Map(), 0)).close();
    expect([Request, Response]).toEqual(before);
    expect(Response.name).toBe('Response');
    expect(await fetch(url)).toBeInstanceOf(Response);
  });

  it('takes no POST', async () => {
    expect((await get((await openKiosk()).url, '/', {}, 'POST')).status).toBe(405);
  });

  it('reports health with its own counts, and 503 while something is wrong', async () => {
    const health = { ok: true, presses: { A1: 3 } };
    const { url } = await openKiosk({ health: () => health });
    await connect(url);
    expect(await healthOf(url)).toEqual({
      ...health,
      version: '1.0.0',
      uptimeSeconds: expect.any(Number),
      clients: { players: 1, viewers: 0, refused: 0, dropped: 0 },
    });
    expect((await get(url, '/health')).status).toBe(200);
    health.ok = false;
    expect((await get(url, '/health')).status).toBe(503);
  });

  it.each([
    [{ ok: true, faults: [] }, 200, 200],
    [{ ok: true, faults: [{ kind: 'stuck', key: 'B2' }] }, 200, 503],
    [{ ok: true, faults: [], journal: { saving: false } }, 200, 503],
    [{ ok: false, faults: [] }, 503, 503],
  ])('answers health %j with %i, and with %i when strict', async (health, plain, strict) => {
    const { url } = await openKiosk({ health: () => health });
    expect((await get(url, '/health')).status).toBe(plain);
    expect((await get(url, '/health?strict')).status).toBe(strict);
  });

  it('hands /staff over only with a PIN, and from its own site', async () => {
    const staff = async () => ({
      fetch(request, { local }) {
        if (request.url.endsWith('/staff/broken')) throw new Error('no room');
        return new Response(`${request.method} ${local}`);
      },
    });
    expect((await get((await openKiosk({ staff })).url, '/staff', {}, 'POST')).status).toBe(404);
    const { url, log } = await openKiosk({ staff, pin: '4711' });
    expect((await get(url, '/staff/save', { connection: 'keep-alive' }, 'POST')).text).toBe(
      'POST true',
    );
    expect((await get(url, '/staff', { origin: 'http://example.com' }, 'POST')).status).toBe(403);
    expect((await get(url, '/staffroom')).status).toBe(404);
    expect((await get(url, '/staff/broken')).status).toBe(500);
    expect(log.at(-1)).toContain('no room');
    expect((await get(url)).text).not.toContain('4711');
  });

  it('takes only a language that is offered', async () => {
    const { url, inputs } = await openKiosk({ settings: { languages: ['de'] } });
    const choices = ['fr', 'de', 'en'].map((language) => ({ type: 'language', language }));
    (await connect(url)).send(...choices);
    await expect.poll(() => inputs).toEqual(choices.slice(1));
  });

  it('answers a monitor that offers HTTP/2, as curl --http2 does', async () => {
    const { url } = await openKiosk();
    const offer = { connection: 'Upgrade', upgrade: 'h2c' };
    const { status, text } = await get(url, '/health', offer);
    expect([status, JSON.parse(text).ok]).toEqual([200, true]);
    expect((await get(url, '/health', { ...offer, host: 'example.com' })).status).toBe(403);
  });

  it('says what to do when its port is in use', async () => {
    const { port } = await openKiosk();
    await expect(openKiosk({ settings: { httpPort: port } })).rejects.toMatchObject({
      exitCode: 1,
      message: expect.stringMatching(new RegExp(`Port ${port} is already in use.*--http-port`)),
    });
  });
});

describe('who may reach the kiosk', () => {
  it.each(['example.com', '127.0.0.1.example.com', 'localhost@example.com', '192.0.2.9', 'a b'])(
    'refuses the Host %s',
    async (host) => {
      const { url, log } = await openKiosk();
      expect((await get(url, '/health', { host })).status).toBe(403);
      await expect(connect(url, { headers: { host } })).rejects.toThrow('403');
      expect(log).toEqual([expect.stringContaining('kiosk.allowed_hosts')]);
    },
  );

  it.each([
    'localhost:9',
    '[::1]:8080',
    '[::ffff:127.0.0.1]',
    'Games.Example:80',
    'xn--caf-dma.example',
    '192.0.2.1',
  ])('answers to %s: loopback, an allowed name or the address called', async (host) => {
    const settings = { allowedHosts: ['games.example:8080', 'café.example'] };
    const { url } = await openKiosk({ settings, ...FROM_AFAR });
    expect((await get(url, '/', { host })).status).toBe(200);
  });

  it.each(['http://example.com', 'null', 'http://127.0.0.1:1', ''])(
    'refuses the Origin "%s"',
    async (origin) => {
      const { url } = await openKiosk();
      expect((await get(url, '/', { origin })).status).toBe(403);
      await expect(connect(url, { headers: { origin } })).rejects.toThrow('403');
    },
  );

  it('logs a flood of refusals once, and counts them all', async () => {
    const { url, log } = await openKiosk();
    for (let count = 0; count < 20; count++) await get(url, '/', { host: `host${count}.example` });
    expect(log).toHaveLength(1);
    expect((await healthOf(url)).clients.refused).toBe(20);
  });

  it.each([
    ['another machine', FROM_AFAR, {}],
    ['a proxy', {}, { 'x-forwarded-for': '192.0.2.7' }],
  ])('lets a viewer from %s watch but not play', async (_, options, headers) => {
    const { url, inputs } = await openKiosk(options);
    const viewer = await connect(url, { headers });
    viewer.send({ type: 'start' });
    expect(await viewer.closed).toMatchObject({ code: 1008 });
    expect(viewer.heard('hello')).toMatchObject([{ viewOnly: true }]);
    expect(inputs).toEqual([]);
  });

  it.each([
    ['::1', '::1', true],
    ['::ffff:127.0.0.1', '::ffff:127.0.0.1', true],
    ['192.0.2.1', '192.0.2.1', true],
    ['::ffff:192.0.2.7', '::ffff:192.0.2.1', false],
    [undefined, undefined, false],
  ])('knows whether %s, calling %s, is this machine', (remoteAddress, localAddress, same) => {
    expect(isSameMachine({ remoteAddress, localAddress })).toBe(same);
  });
});
