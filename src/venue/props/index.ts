import type { Closable, Runtime } from '../../runtime/runtime.ts';

/** Starts what a win is to do. Each listener is loaded only if its setting is on. */
export async function startProps(runtime: Runtime, isKiosk: boolean): Promise<Closable[]> {
  const { prop, mqtt } = runtime.settings;
  const parts: Closable[] = [];
  if (runtime.board.relay || prop.pulseMs === 0) {
    parts.push((await import('./relay.ts')).startRelay(runtime, isKiosk));
  }
  if (prop.command.length > 0) parts.push((await import('./command.ts')).startCommand(runtime));
  if (mqtt.url !== null) parts.push((await import('./mqtt.ts')).startMqtt(runtime, mqtt.url));
  return parts;
}
