// What can be wrong with a broker, in words that follow "the broker at URL".
import { ReasonCodes } from 'mqtt';
import { codeOf } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';

export interface Outage {
  /** One outage has many symptoms. Only a change of kind is worth another line in the log. */
  readonly kind: string;
  readonly text: string;
}

/** The codes of a refused connection, in MQTT 3.1.1 and in 5. */
const WRONG_VERSION = [1, 132];
const NOT_ALLOWED = [4, 5, 134, 135];
const RETAIN_NOT_SUPPORTED = 154;
const SHUTTING_DOWN = 139;
const MALFORMED = 129;

export const GONE: Outage = { kind: 'away', text: 'has gone away.' };

export const STALLED: Outage = {
  kind: 'away',
  text: 'is not answering, so commands and events on their way are dropped. Check the network.',
};

export const NO_MQTT: Outage = {
  kind: 'closes',
  text:
    'accepts the connection and closes it with no MQTT answer. ' +
    'Check the port in mqtt.url, whether it needs mqtt:// or mqtts://, and its log.',
};

export const CLOSES: Outage = {
  kind: 'closes',
  text: 'accepts the connection and then closes it. Its log should say why.',
};

export function reasonText(code: number): string {
  return (ReasonCodes as Record<number, string | undefined>)[code] || `code ${code}`;
}

/** From the reason code of a CONNACK or a DISCONNECT. */
export function refusal(code: number): Outage {
  const kind = WRONG_VERSION.includes(code) ? 'version' : `refusal ${code}`;
  if (code === SHUTTING_DOWN) return GONE;
  if (code === MALFORMED) return NO_MQTT;
  if (NOT_ALLOWED.includes(code)) {
    const text = 'refused this client. Check mqtt.username and mqtt.password, and its ACL.';
    return { kind, text };
  }
  if (code === RETAIN_NOT_SUPPORTED) {
    const text =
      'does not support retained messages, which Ninelight needs. ' +
      'Turn them on (in mosquitto: retain_available true).';
    return { kind, text };
  }
  return { kind, text: `refused this client (${reasonText(code)}). Check its settings and log.` };
}

/** From an error of the socket, or of TLS. */
export function socketOutage(error: Error): Outage | undefined {
  const code = codeOf(error) ?? '';
  const cause = printable(code || error.message);
  // That is only one of the ways in which a connection closes.
  if (code === 'ECONNRESET' || code === 'EPIPE') return undefined;
  if (error.message === 'connack timeout' || error.message === 'Keepalive timeout') return STALLED;
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code)) {
    const text =
      `has a certificate that this machine does not trust (${cause}). ` +
      'Name the file of its authority, or of a self-signed certificate, in NODE_EXTRA_CA_CERTS.';
    return { kind: code, text };
  }
  if (/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/.test(code)) {
    const text = `has a certificate that is not valid today (${cause}). Check it, and this machine's clock.`;
    return { kind: code, text };
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    const text = "has a certificate for another name. Write the certificate's name in mqtt.url.";
    return { kind: code, text };
  }
  if (/SSL|TLS|CERT|EPROTO/.test(code)) {
    const text = `did not agree on TLS (${cause}). Check that this port is for mqtts://, and its log.`;
    return { kind: 'tls', text };
  }
  const text = `cannot be reached (${cause}). Check mqtt.url, and that the broker runs.`;
  return { kind: 'away', text };
}
