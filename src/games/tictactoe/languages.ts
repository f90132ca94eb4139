import type { Translations } from 'ninelight/game';

export default {
  de: {
    'game.tictactoe': 'Tic-Tac-Toe',
    'game.tictactoe.rule1': 'Drückt abwechselnd ein freies Feld.',
    'game.tictactoe.rule2': 'Drei in einer Linie gewinnen: waagerecht, senkrecht oder diagonal.',
    'game.tictactoe.refusal.no_move': 'Dieses Feld ist besetzt.',
    'tictactoe.cross': 'Kreuz',
    'tictactoe.nought': 'Kreis',
    'tictactoe.example': 'Drei in einer Linie gewinnen',
  },
  fr: {
    'game.tictactoe': 'Morpion',
    'game.tictactoe.rule1': 'Appuyez tour à tour sur une case libre.',
    'game.tictactoe.rule2': 'Trois en ligne gagnent : en rangée, en colonne ou en diagonale.',
    'game.tictactoe.refusal.no_move': 'Cette case est prise.',
    'tictactoe.cross': 'Croix',
    'tictactoe.nought': 'Rond',
    'tictactoe.example': 'Trois en ligne gagnent',
  },
  es: {
    'game.tictactoe': 'Tres en raya',
    'game.tictactoe.rule1': 'Pulsad por turnos una casilla libre.',
    'game.tictactoe.rule2': 'Gana quien alinea tres: en fila, en columna o en diagonal.',
    'game.tictactoe.refusal.no_move': 'Esa casilla está ocupada.',
    'tictactoe.cross': 'Cruz',
    'tictactoe.nought': 'Círculo',
    'tictactoe.example': 'Tres en línea ganan',
  },
  zh: {
    'game.tictactoe': '井字棋',
    'game.tictactoe.rule1': '轮流按一个空格。',
    'game.tictactoe.rule2': '横、竖或斜向三子连线即胜。',
    'game.tictactoe.refusal.no_move': '这一格已被占用。',
    'tictactoe.cross': '叉方',
    'tictactoe.nought': '圈方',
    'tictactoe.example': '三子连线即胜',
  },
  ar: {
    'game.tictactoe': 'إكس أو',
    'game.tictactoe.rule1': 'اضغطا بالتناوب خانة فارغة.',
    'game.tictactoe.rule2': 'ثلاثة على خط تفوز: أفقيًا أو عموديًا أو قطريًا.',
    'game.tictactoe.refusal.no_move': 'هذه الخانة مشغولة.',
    'tictactoe.cross': 'اللاعب X',
    'tictactoe.nought': 'اللاعب O',
    'tictactoe.example': 'ثلاثة على خط تفوز',
  },
} satisfies Translations;
