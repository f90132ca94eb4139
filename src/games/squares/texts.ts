import type { Texts } from '../../grid/text.ts';

export const TEXTS: Texts = {
  'game.squares': 'Squares',
  'game.squares.rule1': 'Make every square dark.',
  'game.squares.rule2': 'A corner flips its block, a side its edge, the centre a cross.',
  'game.squares.menu.modes.message': 'New here? Start with the lesson: it has no clock.',
  'game.squares.message.solo': 'Clear the board before time runs out.',
  'game.squares.page.best_times': 'Fastest {game}',
  'game.squares.page.best_campaigns': 'Best campaigns',

  'example.corner': 'A corner flips its block of four',
  'example.side': 'A side flips its edge',
  'example.centre': 'The centre flips a cross',
  'example.corner.three': 'A corner steps its block of four on',
  'example.side.three': 'A side steps its edge on',
  'example.centre.three': 'The centre steps a cross on',

  'stage.corner': 'Corners',
  'stage.corner.prompt': 'A corner flips its block of four. Press the marked corner.',
  'stage.side': 'Sides',
  'stage.side.prompt': 'A side flips its edge. Press the marked side.',
  'stage.centre': 'The centre',
  'stage.centre.prompt': 'The centre flips a cross. Press it.',
  'stage.alone': 'On your own',
  'stage.alone.prompt': 'Two presses clear this one. Take your time.',
  'stage.alone.left':
    '{left, plural, one {One more press clears it.} other {From here it takes # presses. Pressing a key again takes its press back.}}',
  'stage.plain': 'Warming up',
  'stage.plain.prompt':
    'Clear the board. The best possible is {minimum, plural, one {one press} other {# presses}}.',
  'stage.limit': 'Few presses',
  'stage.limit.prompt': 'Clear the board in {limit} presses or fewer.',
  'stage.target': 'Patterns',
  'stage.target.prompt': 'Light the golden squares, and no others.',
  'stage.target.rule1': 'Make the board match the pattern.',
  'stage.memory': 'From memory',
  'stage.memory.prompt': 'The board fades. Remember it, and clear it in the dark.',
  'stage.memory.rule1': 'The board fades after four seconds. Make every square dark from memory.',
  'stage.three': 'Three states',
  'stage.three.prompt': 'Each press steps its squares from dark to violet to lit to dark.',
  'stage.three.rule2': 'A press steps its group on: dark, then violet, then lit, then dark again.',
  'stage.daily': 'The same for everyone today',
  'stage.daily.prompt':
    "Clear today's board. The best possible is {minimum, plural, one {one press} other {# presses}}.",
};
