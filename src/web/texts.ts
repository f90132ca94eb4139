/** The web edition's own texts, in English. */
export const WEB_TEXTS = {
  'web.settings': 'Settings',
  'web.effects': 'Effects',
  'web.effects.full': 'Full',
  'web.effects.reduced': 'Reduced',
  'web.effects.off': 'Off',
  'web.palette': 'Colours',
  'web.palette.standard': 'Standard',
  'web.palette.colour-blind': 'Colour-blind',
  'web.kept': 'Scores and settings stay on this device.',
  'web.export': 'Export',
  'web.import': 'Import',
  'web.imported': 'Games added: {games}.',
  'web.import_damaged': 'Games added: {games}. Damaged lines: {damaged}.',
  'web.import_none': 'That file holds no scores. Choose an exported file, or a journal.jsonl.',
  'web.import_newer': 'That file is from a newer Ninelight, and was not imported.',
  'web.import_large': 'That file is over {size} MB, and was not imported.',
  'web.store_blocked': 'This browser blocks storage. You can play, but nothing is kept.',
  'web.store_full': 'Storage is full, so new scores are not kept. Free some space, or export them.',
  'web.store_newer': 'A newer version of this site has the scores. Reload, or nothing is kept.',
  'web.not_loaded': 'A part of this site could not be loaded. Go online, and reload.',
  'web.game_failed': 'The game {game} could not be loaded: {reason}',
} as const satisfies Record<`web.${string}`, string>;

export type WebTextId = keyof typeof WEB_TEXTS;
