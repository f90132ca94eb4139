import type { Tune } from '../grid/tune.ts';

const LOUDEST = 0.3;
const ATTACK_S = 0.003;
const RELEASE_S = 0.008;
/** Softens the square wave, which imitates the piezo. */
const CUTOFF_HZ = 2800;

const context = new AudioContext();
let playing: { readonly voice: OscillatorNode; readonly envelope: GainNode } | undefined;
let peak = 0;
let waking = false;
let asleep = false;

export function setVolume(percent: number): void {
  peak = LOUDEST * (percent / 100) ** 2;
}

/** As the piezo does: one voice, and a new tune cuts the old one short. */
export function playTune(tune: Tune): void {
  stopTune();
  // Losing the sound device suspends the context, and players at a board may never touch the page.
  if (!waking) wake();
  if (context.state !== 'running' || peak === 0 || tune.length === 0) return;
  const voice = new OscillatorNode(context, { type: 'square' });
  const envelope = new GainNode(context, { gain: 0 });
  const filter = new BiquadFilterNode(context, { frequency: CUTOFF_HZ });
  playing = { voice, envelope };
  let time = context.currentTime;
  for (const { hz, ms } of tune) {
    const end = time + ms / 1000;
    if (hz > 0) {
      voice.frequency.setValueAtTime(hz, time);
      envelope.gain.setTargetAtTime(peak, time, ATTACK_S);
      envelope.gain.setTargetAtTime(0, Math.max(time, end - 2 * RELEASE_S), RELEASE_S);
    }
    time = end;
  }
  voice.connect(filter).connect(envelope).connect(context.destination);
  voice.addEventListener('ended', () => envelope.disconnect());
  voice.start();
  voice.stop(time + 5 * RELEASE_S);
}

/** Fades out, since a held note that stopped dead would click. */
export function stopTune(): void {
  const now = context.currentTime;
  playing?.envelope.gain.cancelScheduledValues(now).setTargetAtTime(0, now, RELEASE_S);
  playing?.voice.stop(now + 5 * RELEASE_S);
  playing = undefined;
}

/** A running context keeps the sound card and a thread busy, even in silence. */
export function setAsleep(next: boolean): void {
  if (next === asleep) return;
  asleep = next;
  if (asleep) void context.suspend();
  else wake();
}

/** Where sound is not allowed yet, the browser answers only after a gesture. */
function wake(): void {
  if (asleep || context.state === 'running') return;
  const done = (): void => void (waking = false);
  waking = true;
  context.resume().then(done, done);
}

// Unless the browser was started as a kiosk, it stays silent until the first gesture.
for (const type of ['pointerdown', 'pointerup', 'keydown']) window.addEventListener(type, wake);
