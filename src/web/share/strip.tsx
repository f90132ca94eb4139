// The buttons for the daily puzzle and for sharing, and the watch on the address. The rest loads later.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { localDay } from '../../common/day.ts';
import type { Host } from '../host.ts';
import { PathIcon, useHost, type HostProps } from '../views.tsx';
import { dailyGame, numberOf, streakAt, type Attempts, type Daily } from './daily.ts';

const CALENDAR = 'M4 6h16v14H4zM4 11h16M8 3v5m8-5v5';
const SHARE = 'M12 15V3M8 7l4-4 4 4M5 12v8h14v-8';

type Sheets = typeof import('./sheets.tsx');

export const loadSheets = (): Promise<Sheets> => import('./sheets.tsx');

/** Opens the link in the address, and each one that takes its place. */
export function followLinks(host: Host): void {
  let isDue = location.hash !== '';
  async function open(): Promise<void> {
    // In a tab that opened in the background, the clock would run unseen.
    if (!isDue || document.hidden) return;
    isDue = false;
    const { hash } = location;
    if (hash) await (await host.load(loadSheets()))?.openLink(host, hash);
    else host.start();
  }
  addEventListener('hashchange', () => {
    isDue = true;
    void open();
  });
  document.addEventListener('visibilitychange', () => void open());
  // Once the linked round has been left, a reload must not bring it back.
  host.onStep(({ round }, before) => {
    const isLeft =
      before.round?.playedBy.kind === 'people' && round?.number !== before.round.number;
    if (isLeft) host.forgetLink();
  });
  void open();
}

export function Strip({ host, attempts }: HostProps & { attempts: Attempts }): VNode {
  useHost(host);
  const [open, setOpen] = useState<{ sheets: Sheets; daily: Daily | undefined }>();
  const { text, store } = host;
  const game = dailyGame(host.games);
  const today = game && { game, day: localDay(new Date()) };
  const round = host.engine?.loop.state.round;
  const playing = round?.end ? undefined : attempts.current;
  const days = today && !playing ? streakAt(store.values, today) : 0;
  const onClose = (): void => setOpen(undefined);

  async function show(daily: Daily | undefined): Promise<void> {
    const sheets = await host.load(loadSheets());
    setOpen(sheets && { sheets, daily });
  }

  const shown = playing ?? today;
  return (
    <aside class="strip" aria-label={text('web.share')}>
      {round?.playedBy.kind === 'replay' ? (
        <button class="action" onClick={() => host.showMenu()}>
          {text('web.play')}
        </button>
      ) : (
        shown && (
          <button class="action" aria-haspopup="dialog" onClick={() => void show(shown)}>
            <PathIcon path={CALENDAR} />
            {text('web.daily', { number: numberOf(shown.day) })}
            {days > 0 && (
              <span role="img" aria-label={text('web.streak', { days })}>
                🔥{days}
              </span>
            )}
          </button>
        )
      )}
      <button class="action" aria-haspopup="dialog" onClick={() => void show(attempts.current)}>
        <PathIcon path={SHARE} />
        {text('web.share')}
      </button>
      {open?.daily ? (
        <open.sheets.DailySheet
          host={host}
          daily={open.daily}
          isUnderWay={open.daily === playing}
          onClose={onClose}
        />
      ) : (
        open && <open.sheets.ShareSheet host={host} onClose={onClose} />
      )}
    </aside>
  );
}
