import type { Page } from 'playwright-core';
import { TUNES } from '../../../src/scene/tunes.ts';
import { sceneAfter, solution, STORIES } from '../../kiosk/scenes.ts';
import type { Figure } from '../figure.ts';
import { megabytes, type Rig } from './rig.ts';

const WARM_UP = 1000;
const GAMES = 10_000;
/** A leak of about a hundred bytes a game would exceed this. */
const FLAT_BYTES = 1e6;

export async function serverGrowth(rig: Rig): Promise<Figure[]> {
  const kiosk = await rig.kiosk('squares', '--board', 'sim');
  await rig.viewers(kiosk.url, 1);
  const heapAfter = async (games: number) => {
    for (let count = 0; count < games; count++) {
      kiosk.send('start');
      const { position } = await kiosk.next('playing');
      kiosk.send(...solution(position).map((cell) => `press ${cell}`));
      await kiosk.next('won');
    }
    return (await kiosk.usage({ collect: true })).heapUsed;
  };
  const [early, late] = [await heapAfter(WARM_UP), await heapAfter(GAMES - WARM_UP)];
  return [
    {
      measure: "kiosk: the server's heap after 10,000 games",
      baseline: `${megabytes(early)} after 1,000`,
      measured: megabytes(late),
      target: `grows by under ${megabytes(FLAT_BYTES)}`,
      met: late - early < FLAT_BYTES,
    },
  ];
}

/** A game as the page hears of it: its deal, and its ending with a tune. */
function gameMessages(...stories) {
  const scenes = stories.map((story) => ({ type: 'scene', scene: sceneAfter(story) }));
  return [...scenes, { type: 'tune', tune: TUNES.win }].map((message) => JSON.stringify(message));
}

/**
 * The server would skip most scenes of games played this fast, so they are handed straight to the
 * page's socket. Each hundred has Three Kings, a menu and the entry of initials among them.
 */
const KEEP_SOCKET = `window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.socket = this; }
}`;
const PLAY = `async (games, hundred) => {
  for (let count = 0; count < games; count++) {
    for (const data of hundred[count % 100]) socket.dispatchEvent(new MessageEvent('message', { data }));
    if (count % 49 === 0) await new Promise(requestAnimationFrame);
  }
}`;

async function pageUsage(page: Page) {
  // Confetti and the last tune take this long to end.
  await page.waitForTimeout(2500);
  const tools = await page.context().newCDPSession(page);
  await tools.send('HeapProfiler.collectGarbage');
  await tools.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize } = await tools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await tools.send('Memory.getDOMCounters');
  const heap = usedSize + embedderHeapUsedSize;
  return {
    heap,
    count: nodes + jsEventListeners,
    text: `${megabytes(heap)}, ${nodes} nodes, ${jsEventListeners} listeners`,
  };
}

export async function pageGrowth(rig: Rig): Promise<Figure[]> {
  // An untimed round, so that the server itself has nothing new to say.
  const { url } = await rig.kiosk('squares', '--board', 'sim', '--mode', 'lesson');
  const page = await rig.page(url, KEEP_SOCKET);
  const hundred = Array.from({ length: 100 }, (_, index) => {
    if (index === 0) return gameMessages(STORIES.initials, STORIES.attract, STORIES.games);
    if (index < 10) return gameMessages(STORIES.kings, STORIES.kingsWon);
    return gameMessages({ game: 'squares' }, index % 10 === 9 ? STORIES.won : STORIES.lost);
  });
  const usageAfter = async (games: number) => {
    await page.evaluate(`(${PLAY})(${games}, ${JSON.stringify(hundred)})`);
    return pageUsage(page);
  };
  // Chromium's own share of the heap swings by nearly a megabyte in the first thousands of games.
  const [early, late] = [await usageAfter(GAMES), await usageAfter(2 * GAMES)];
  return [
    {
      measure: 'kiosk: the page after 30,000 games',
      baseline: `${early.text} after 10,000`,
      measured: late.text,
      target: `grows by under ${megabytes(FLAT_BYTES)}, and by no node or listener`,
      met: late.heap - early.heap < FLAT_BYTES && late.count <= early.count,
    },
  ];
}
