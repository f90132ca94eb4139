import { rulesBeside, type Scene } from '../../scene/scene.ts';
import type { Box, Canvas, TextStyle } from '../output/canvas.ts';
import { widthOf, wrapped } from '../output/text.ts';
import { factsOf } from '../plain.ts';
import { openOffer, yesKey, type ScreenState } from '../state.ts';
import type { Say } from '../texts.ts';
import { ENDING_COLOURS, FAINT, KEY_NAME, SOFT, STRONG, THEME, WARNING } from './theme.ts';

const BOARD_LABELS = {
  none: ['simulator', FAINT],
  connected: ['board_connected', { foreground: THEME.good }],
  missing: ['board_missing', { foreground: THEME.bad, bold: true }],
} as const;

const NO_BREAK = '\u00a0';

export function drawHeader(canvas: Canvas, box: Box, scene: Scene, say: Say): void {
  if (box.height === 0) return;
  const labels = [
    BOARD_LABELS[scene.board],
    ...(scene.muted ? [['muted', SOFT] as const] : []),
    ...(scene.paused ? [['paused', WARNING] as const] : []),
  ];
  let right = box.x + box.width;
  for (const [id, style] of labels) {
    const text = say(id);
    const left = right - 1 - widthOf(text);
    if (left < box.x + 12) break;
    canvas.text(left, box.y, text, style);
    right = left - 1;
  }
  const end = canvas.text(box.x + 1, box.y, scene.title, STRONG, right - box.x - 1) + 2;
  canvas.text(end, box.y, scene.subtitle, SOFT, right - end);
}

/** The panel's facts in a line or two. */
export function drawSummary(canvas: Canvas, box: Box, scene: Scene, say: Say): void {
  const clock = scene.clock ?? scene.stopwatch;
  const facts = [
    ...(scene.initials === null ? [] : [scene.initials.replaceAll(' ', '_')]),
    ...(clock ? [say('seconds', { seconds: clock.seconds })] : []),
    // The last rows are the newest, and there is room for few.
    ...factsOf(scene, scene.panel.slice(-2)),
  ];
  const style = scene.clock?.urgent ? { foreground: THEME.bad, bold: true } : SOFT;
  const text = facts.map((fact) => fact.replaceAll(' ', NO_BREAK)).join(' · ');
  for (const [row, line] of wrapped(text, box.width, box.height).entries()) {
    canvas.centred(box, box.y + row, line.replaceAll(NO_BREAK, ' '), style);
  }
}

function noteOf(
  state: ScreenState,
  scene: Scene,
  width: number,
  rows: number,
): [readonly string[], TextStyle] {
  const offer = openOffer(state);
  if (scene.warning !== null)
    return [wrapped(scene.warning, width, rows), { ...WARNING, bold: true }];
  if (offer) {
    const key = yesKey(state);
    const lines = wrapped(offer.question, width, Math.max(1, rows - 1));
    return [
      rows > 1 ? [...lines, state.say('answers', { key })] : [`${key}: ${lines.join('')}`],
      KEY_NAME,
    ];
  }
  if (scene.clue !== null) return [wrapped(scene.clue, width, rows), { ...WARNING, bold: true }];
  if (state.notice !== null) return [wrapped(state.notice, width, rows), WARNING];
  if (rows < scene.rules.length) return [[], SOFT];
  const rules = rulesBeside(scene);
  const first = wrapped(rules[0], width, rows - 1);
  return [[...first, ...wrapped(rules[1], width, rows - first.length)], SOFT];
}

/** The message, and under it a warning, an offer, a clue, a notice or else the rules. */
export function drawMessages(canvas: Canvas, box: Box, state: ScreenState, scene: Scene): void {
  const interrupted = (scene.warning ?? openOffer(state) ?? scene.clue ?? state.notice) !== null;
  const messageRows = Math.min(
    Math.max(2, scene.message.split('\n').length),
    box.height - Number(interrupted),
  );
  const message = wrapped(scene.message, box.width, messageRows);
  const messageStyle = scene.ending
    ? { foreground: ENDING_COLOURS[scene.ending], bold: true }
    : STRONG;
  for (const [row, line] of message.entries()) canvas.centred(box, box.y + row, line, messageStyle);
  const rows = box.height - message.length;
  if (rows === 0) return;
  const [note, style] = noteOf(state, scene, box.width, rows);
  const top = Math.max(message.length, box.height - note.length - (box.height > 3 ? 1 : 0));
  for (const [row, line] of note.entries()) canvas.centred(box, box.y + top + row, line, style);
}
