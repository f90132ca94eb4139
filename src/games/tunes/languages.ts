import type { Translations } from 'ninelight/game';

const TRANSLATIONS: Translations = {
  de: {
    'game.tunes': 'Melodien',
    'game.tunes.rule1': 'Jede äußere Taste ist ein Ton. Halte mehrere für einen Akkord.',
    'game.tunes.rule2':
      'Die Mitte nimmt auf und spielt dann ab. Zweimal gedrückt spielt sie es erneut.',
    'tunes.key.free': 'aufnehmen',
    'tunes.key.recording': 'abspielen',
    'tunes.key.playing': 'anhalten',
    'tunes.free': 'Spiel, was du magst. Die Mitte nimmt auf.',
    'tunes.recording': 'Aufnahme läuft. Die Mitte spielt sie ab.',
    'tunes.playing': 'Wiedergabe. Spiel mit, oder halte sie mit der Mitte an.',
  },
  fr: {
    'game.tunes': 'Mélodies',
    'game.tunes.rule1': 'Chaque touche du bord est une note. Tenez-en plusieurs pour un accord.',
    'game.tunes.rule2': 'Le centre enregistre, puis rejoue. Deux appuis le font réentendre.',
    'tunes.key.free': 'enregistrer',
    'tunes.key.recording': 'rejouer',
    'tunes.key.playing': 'arrêter',
    'tunes.free': 'Jouez librement. Le centre enregistre.',
    'tunes.recording': 'Enregistrement. Le centre le rejoue.',
    'tunes.playing': 'Lecture. Accompagnez-la, ou arrêtez-la au centre.',
  },
  es: {
    'game.tunes': 'Melodías',
    'game.tunes.rule1': 'Cada tecla del borde es una nota. Mantén varias para un acorde.',
    'game.tunes.rule2': 'El centro graba y luego reproduce. Púlsalo dos veces para oírlo de nuevo.',
    'tunes.key.free': 'grabar',
    'tunes.key.recording': 'reproducir',
    'tunes.key.playing': 'parar',
    'tunes.free': 'Toca lo que quieras. El centro graba.',
    'tunes.recording': 'Grabando. El centro lo reproduce.',
    'tunes.playing': 'Reproduciendo. Acompaña, o para con el centro.',
  },
  zh: {
    'game.tunes': '小曲',
    'game.tunes.rule1': '外圈每个键是一个音。同时按住几个就是和弦。',
    'game.tunes.rule2': '中间键先录音，再回放。连按两次可再听一遍。',
    'tunes.key.free': '录音',
    'tunes.key.recording': '回放',
    'tunes.key.playing': '停止',
    'tunes.free': '随意弹奏。中间键录音。',
    'tunes.recording': '正在录音。按中间键回放。',
    'tunes.playing': '正在回放。可以跟着弹，或按中间键停止。',
  },
  ar: {
    'game.tunes': 'الألحان',
    'game.tunes.rule1': 'كل مفتاح خارجي نغمة. اضغط عدة مفاتيح معًا لتآلف.',
    'game.tunes.rule2': 'الوسط يسجّل ثم يعيد العزف. اضغطه مرتين لتسمعه مجددًا.',
    'tunes.key.free': 'تسجيل',
    'tunes.key.recording': 'تشغيل',
    'tunes.key.playing': 'إيقاف',
    'tunes.free': 'اعزف ما تشاء. الوسط يسجّل.',
    'tunes.recording': 'جارٍ التسجيل. الوسط يعيد عزفه.',
    'tunes.playing': 'جارٍ التشغيل. شارك بالعزف أو أوقفه بالوسط.',
  },
};

export default TRANSLATIONS;
