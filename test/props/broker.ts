import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { connectAsync } from 'mqtt';
import { onTestFinished } from 'vitest';
import { findProgram } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Debian keeps it outside an ordinary user's PATH. */
const MOSQUITTO = findProgram('mosquitto') ?? '/usr/sbin/mosquitto';

/** For `describeWith`. */
export const NEEDS_MOSQUITTO = { [MOSQUITTO]: 'mosquitto', mosquitto_passwd: 'mosquitto' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A broker of the test's own on a loopback port. It is down until `start`, and after the test. */
export async function mosquitto(
  login?: { username: string; password: string },
  { acl = '', more = '' } = {},
) {
  const folder = scratchFolder();
  const port = await freePort();
  const passwords = join(folder, 'passwords');
  const config = join(folder, 'mosquitto.conf');
  if (login) {
    execFileSync('mosquitto_passwd', ['-b', '-c', passwords, login.username, login.password]);
  }
  const access = login ? `password_file ${passwords}` : 'allow_anonymous true';
  const aclFile = join(folder, 'acl');
  writeFileSync(aclFile, `${acl}\n`);
  const lines = [`user ${userInfo().username}`, `listener ${port} 127.0.0.1`, access, more];
  writeFileSync(config, `${[...lines, acl && `acl_file ${aclFile}`].join('\n')}\n`);
  let running;

  const broker = {
    url: `mqtt://127.0.0.1:${port}`,
    async start() {
      const child = (running = spawn(MOSQUITTO, ['-c', config], { stdio: 'pipe' }));
      let log = '';
      await new Promise((ready, failed) => {
        child.stderr.on('data', (text) => /\d running/.test((log += text)) && ready(log));
        child.on('exit', () => failed(new Error(log)));
      });
      return broker;
    },
    async stop() {
      if (running?.kill('SIGKILL')) await once(running, 'exit');
      running = undefined;
    },
    /** Another client, which hears everything. */
    async watch() {
      const client = await connectAsync(broker.url, { ...login, reconnectPeriod: 0 });
      onTestFinished(() => client.endAsync(true));
      const heard: { topic: string; text: string; retain: boolean }[] = [];
      client.on('error', () => {});
      client.on('message', (topic, payload, { retain }) =>
        heard.push({ topic, text: String(payload), retain }),
      );
      await client.subscribeAsync('#');
      const on = (topic) => heard.filter((one) => one.topic === topic).map(({ text }) => text);
      const send = (topic, payload, retain = false) =>
        client.publishAsync(topic, payload, { qos: 1, retain });
      return { heard, on, send };
    },
  };
  onTestFinished(() => broker.stop());
  return broker;
}
