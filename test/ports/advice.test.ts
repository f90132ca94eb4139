import { describe, expect, it } from 'vitest';
import { explainAbsence, openFailure } from '../../src/ports/advice.ts';
import { CLONE, fakeComputer, HAS_POSIX_FILES, UNO } from './fake-computer.ts';

/** The texts are those of serialport's native code. */
const BUSY = 'Error: Device or resource busy, cannot open';
const LOCKED = 'Error Resource temporarily unavailable Cannot lock port';

const explainOpenError = (path, error, host) => openFailure(path, error, host).message;

function adviceFor(error, arrange = () => {}) {
  const computer = fakeComputer();
  computer.plug('ttyACM0', UNO);
  arrange(computer);
  const path = computer.dev('ttyACM0');
  return explainOpenError(path, new Error(`${error} ${path}`), computer.host).replace(path, 'PORT');
}

describe.runIf(HAS_POSIX_FILES)('a port that will not open on Linux', () => {
  it('the user is not in dialout', () => {
    expect(adviceFor('Error: Permission denied, cannot open')).toBe(
      'You have no permission to open PORT. Run `sudo usermod -aG dialout $USER`, then log out and in again.',
    );
  });

  it('the Arduino IDE’s monitor has it', () => {
    expect(
      adviceFor(BUSY, (computer) => computer.run(41, 'serial-monitor', { holds: 'ttyACM0' })),
    ).toBe('PORT is busy: serial-monitor (process 41) has it open. Close that first.');
  });

  it('a second copy has it', () => {
    const copy = { holds: 'ttyACM0', commandLine: 'node\0/usr/bin/ninelight\0kiosk' };
    expect(adviceFor(LOCKED, (computer) => computer.run(42, 'node', copy))).toContain(
      'another copy of ninelight (process 42)',
    );
  });

  it('ModemManager has it, seen or only suspected', () => {
    const seen = adviceFor(BUSY, (computer) =>
      computer.run(9, 'ModemManager', { holds: 'ttyACM0' }),
    );
    const suspected = adviceFor(BUSY, (computer) => computer.run(9, 'ModemManager'));
    expect(seen).toMatch(/ModemManager has it open.*20 seconds.*udev rule/);
    expect(suspected).toMatch(/probably with ModemManager.*udev rule.*serial monitor/);
  });

  it('something unseen has it', () => {
    expect(adviceFor(BUSY)).toMatch(/another program has it open.*serial monitor/);
  });

  it('for a reason of its own', () => {
    expect(adviceFor('Error: Input/output error, cannot open')).toBe(
      'PORT would not open (Input/output error, cannot open). Unplug the board and plug it in again.',
    );
  });

  it('brltty has taken the CH340, and only then is it blamed', () => {
    const computer = fakeComputer();
    computer.write('usr/bin/brltty');
    computer.plug('ttyUSB0', CLONE);
    expect(explainAbsence(computer.host)).not.toContain('brltty');
    computer.unplug('ttyUSB0');
    computer.plug(undefined, CLONE, '1-1', 'usbfs');
    expect(explainAbsence(computer.host)).toContain('sudo apt remove brltty');
  });

  it('the board is on USB but has no driver', () => {
    const computer = fakeComputer();
    computer.plug(undefined, CLONE);
    expect(explainAbsence(computer.host)).toContain('Linux has given it no port');
  });
});

describe('a port that will not open elsewhere', () => {
  const host = (platform) => ({ platform, root: '/no/such/folder' });

  it.each([
    ['win32', 'COM3', 'Opening COM3: File not found'],
    ['darwin', '/dev/cu.x', 'Error: No such file or directory, cannot open /dev/cu.x'],
  ])('a charge-only cable or no CH340 driver on %s', (platform, path, error) => {
    expect(explainOpenError(path, new Error(error), host(platform))).toMatch(
      /There is no port.*only charge.*CH340 driver/,
    );
  });

  it('error 31 on Windows is the CH340’s newer driver', () => {
    const error = new Error('Open (SetCommState): Unknown error code 31');
    expect(explainOpenError('COM3', error, host('win32'))).toMatch(
      /3\.8.*back to version 3\.5\.2019\.1/,
    );
    expect(explainAbsence(host('win32'))).toContain('3.5.2019.1');
  });

  it('access denied on Windows means busy', () => {
    expect(
      explainOpenError('COM3', new Error('Opening COM3: Access denied'), host('win32')),
    ).toContain('COM3 is busy');
  });
});
