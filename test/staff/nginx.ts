import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';

const NGINX = '/usr/sbin/nginx';
export const NEEDS_NGINX = { [NGINX]: 'nginx-light', openssl: 'openssl' };

const manual = readFileSync(new URL('../../docs/proxy.md', import.meta.url), 'utf8');
export const RECIPE = /```nginx\n(.*?)```/s.exec(manual)[1];

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs a `server` block like the manual's on loopback, and returns its certificate. */
export async function startNginx(server, port, kioskUrl) {
  const folder = scratchFolder();
  const [cert, key, config] = ['cert.pem', 'key.pem', 'nginx.conf'].map((one) => join(folder, one));
  const words = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=proxy -addext subjectAltName=IP:127.0.0.1`;
  execFileSync('openssl', [...words.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' });
  const local = server
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(/\/etc\S+\.crt/, cert)
    .replace(/\/etc\S+\.key/, key)
    .replace('http://127.0.0.1:8080', new URL(kioskUrl).origin);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  writeFileSync(
    config,
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; ${temporary.join(' ')} ${local} }`,
  );
  const nginx = spawn(NGINX, ['-e', 'stderr', '-c', config], { stdio: 'ignore' });
  const ended = once(nginx, 'exit');
  onTestFinished(async () => {
    nginx.kill('SIGKILL');
    await ended;
  });
  const listens = async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return socket.destroy().destroyed;
  };
  await expect.poll(listens, { timeout: 10_000 }).toBe(true);
  return readFileSync(cert);
}
