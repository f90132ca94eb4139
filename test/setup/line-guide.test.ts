import { PassThrough } from 'node:stream';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { lineGuide } from '../../src/cli/board/line-guide.ts';

const LIT = { id: 'leds-lit', text: 'Lit?', choices: { yes: 'Yes', no: 'No' } };
const KEY = { id: 'key-A1', text: 'Press it.', choices: { dead: 'Nothing' }, awaitsKey: true };
const never = () => new AbortController().signal;

function guideOver(text) {
  const input = new PassThrough();
  input.end(text);
  return lineGuide(input, () => {});
}

afterEach(() => vi.useRealTimers());

describe('answers from a pipe', () => {
  it('may have any case, CRLF, a byte-order mark, blank lines and no last line break', async () => {
    const guide = guideOver('\uFEFF YES \r\n\r\nn');
    expect([await guide.ask(LIT, never()), await guide.ask(LIT, never())]).toEqual(['yes', 'no']);
  });

  it('may be UTF-16, as PowerShell writes it', async () => {
    expect(await guideOver(Buffer.from('\uFEFFno\r\n', 'utf16le')).ask(LIT, never())).toBe('no');
  });

  it('are kept for later while a key on the board is awaited', async () => {
    const guide = guideOver('yes\n');
    expect(await guide.ask(KEY, AbortSignal.timeout(5))).toBeUndefined();
    expect(await guide.ask(LIT, never())).toBe('yes');
  });

  it('stop at a wrong one, naming the choices', async () => {
    await expect(guideOver('maybe\u001B[2J\n').ask(LIT, never())).rejects.toMatchObject({
      exitCode: 2,
      message: '"maybe\uFFFD[2J" does not answer "Lit?" Give one of: yes, no.',
    });
  });

  it('stop when they run out', async () => {
    await expect(guideOver('').ask(LIT, never())).rejects.toThrow('The input ended');
  });

  it('do not wait for ever for a key that never comes', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const asking = guideOver('')
      .ask(KEY, never())
      .catch((error) => error.message);
    await vi.waitUntil(() => vi.getTimerCount() > 0, { timeout: 30_000 });
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await asking).toContain('No key was pressed');
  });
});
