import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback link to the broker that can stall. It delivers all that it holds when it resumes. */
export async function proxyTo(brokerUrl, stallsAt?: string) {
  const { protocol, port } = new URL(brokerUrl);
  let held: (() => void)[] | undefined;
  const pass = (step) => (held ? held.push(step) : step());
  const server = createServer({ noDelay: true }, (board) => {
    const broker = connect({ port: Number(port), host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [board, broker],
      [broker, board],
    ]) {
      onTestFinished(() => void from.destroy());
      from.on('error', () => {});
      from.on('data', (bytes) => {
        if (stallsAt && bytes.includes(stallsAt)) held ??= [];
        pass(() => to.write(bytes));
      });
      from.on('close', () => pass(() => to.end()));
    }
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return {
    url: `${protocol}//127.0.0.1:${(server.address() as AddressInfo).port}`,
    stall: () => void (held = []),
    resume() {
      const steps = held ?? [];
      held = undefined;
      for (const step of steps) step();
    },
  };
}
