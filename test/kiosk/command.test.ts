import { describe, expect, it, onTestFinished } from 'vitest';
import { COMMAND, runCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PROMPT, startShell } from '../terminal/tmux.ts';
import { startExhibit } from '../venue/exhibit.ts';
import { connect, get, openKiosk } from './kiosk.ts';

describeWith({ tmux: 'tmux' }, 'the kiosk in a terminal', () => {
  it('tells the operator why a viewer was refused', async () => {
    const shell = startShell(scratchFolder(), { columns: 140, rows: 32 });
    onTestFinished(shell.stop);
    const sees = (text) => expect.poll(shell.text, { interval: 100 }).toMatch(text);
    await sees(PROMPT);
    shell.node(...COMMAND, 'kiosk', 'kings', '--board', 'sim', '--http-port', '0');
    let url: string;
    await expect.poll(() => (url ??= /http:\S+\/(?=\s)/.exec(shell.text())?.[0])).toBeDefined();
    await get(url, '/', { host: 'games.example' });
    // Notices leave the screen after a while, and are printed again at the end.
    shell.keys('C-c');
    await sees(/unknown host "games.example".*kiosk.allowed_hosts/);
  });
});

it('ignores a client’s mute when the volume is locked', async () => {
  const { url } = await startExhibit({ kiosk: true, toml: 'sound.lock_volume = true' });
  const client = await connect(url);
  client.send({ type: 'mute' }, { type: 'start' });
  const latest = () => client.heard('scene').at(-1)?.scene;
  await expect.poll(latest).toMatchObject({ screen: 'round', muted: false });
});

describe('starting the kiosk wrongly', () => {
  it('explains a port in use', async () => {
    const { port } = await openKiosk();
    const { status, stderr } = await runCommand([
      'kiosk',
      '--board',
      'sim',
      '--http-port',
      `${port}`,
    ]);
    expect(status).toBe(1);
    expect(stderr).toContain(`Port ${port} is already in use`);
  });

  it('explains that --port names a serial port', async () => {
    const { status, stderr } = await runCommand(['kiosk', '--port', '8080']);
    expect(status).toBe(2);
    expect(stderr).toMatch(/serial port.*--http-port/s);
  });
});
