import type { Translations } from 'ninelight/game';

export default {
  de: {
    'game.lock': 'Schloss',
    'game.lock.rule1': 'Drücke die geheime Tastenfolge, um das Schloss zu öffnen.',
    'game.lock.rule2': 'Nur die letzten Tasten zählen: Fang nach einem Fehler einfach neu an.',
    'lock.enter': 'Gib die Folge ein.',
    'lock.lockout': 'Zu viele Versuche. Warte {seconds} s.',
    'lock.waiting': 'wartet',
    'lock.open': 'Das Schloss ist offen!',
  },
  fr: {
    'game.lock': 'Serrure',
    'game.lock.rule1': 'Appuyez sur la suite secrète de touches pour ouvrir la serrure.',
    'game.lock.rule2': 'Seules les dernières touches comptent : après une erreur, recommencez.',
    'lock.enter': 'Entrez la suite.',
    'lock.lockout': 'Trop d’essais. Attendez {seconds} s.',
    'lock.waiting': 'en attente',
    'lock.open': 'La serrure est ouverte !',
  },
  es: {
    'game.lock': 'Cerradura',
    'game.lock.rule1': 'Pulsa la secuencia secreta de teclas para abrir la cerradura.',
    'game.lock.rule2': 'Solo cuentan las últimas teclas: si fallas, empieza de nuevo.',
    'lock.enter': 'Introduce la secuencia.',
    'lock.lockout': 'Demasiados intentos. Espera {seconds} s.',
    'lock.waiting': 'en espera',
    'lock.open': '¡La cerradura está abierta!',
  },
  zh: {
    'game.lock': '密码锁',
    'game.lock.rule1': '按秘密顺序按键即可开锁。',
    'game.lock.rule2': '只算最后按的几个键，按错了重新按即可。',
    'lock.enter': '请输入密码。',
    'lock.lockout': '尝试次数过多，请等待 {seconds} 秒。',
    'lock.waiting': '等待中',
    'lock.open': '锁开了！',
  },
  ar: {
    'game.lock': 'القفل',
    'game.lock.rule1': 'اضغط تسلسل المفاتيح السري لتفتح القفل.',
    'game.lock.rule2': 'تُحسب المفاتيح الأخيرة فقط، فإن أخطأت فابدأ من جديد.',
    'lock.enter': 'أدخل التسلسل.',
    'lock.lockout': 'محاولات كثيرة. انتظر {seconds} ث.',
    'lock.waiting': 'في الانتظار',
    'lock.open': 'انفتح القفل!',
  },
} satisfies Translations;
