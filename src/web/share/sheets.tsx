// The dialogs for sharing and for the daily puzzle, and the opening of links. Not in the first load.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { newSeed } from '../../engine/loop.ts';
import type { Host } from '../host.ts';
import { Sheet, type HostProps, type SheetProps } from '../views.tsx';
import { attemptAt, numberOf, streakAt, type Daily } from './daily.ts';
import { dailyOpening, readLink } from './links.ts';
import { dailyOffer, offersFor, type Offer } from './offers.ts';
import { LinkError } from './packed.ts';

/** Starts what the link asks for, or says why not and shows the menu. */
export async function openLink(host: Host, hash: string): Promise<void> {
  const config = host.engine?.loop.state.config;
  const linked = config && (await readLink(hash.slice(1), { ...config, seed: newSeed() }));
  if (!linked || hash !== location.hash) return;
  const isWrong = linked instanceof LinkError;
  if (isWrong) host.showMenu();
  else host.start(linked);
  if (isWrong) host.notify([`web.link_${linked.reason}`, { game: linked.game }]);
  else if (host.notice?.[0]?.startsWith('web.link_')) host.notify(undefined);
}

/** A file's folder is private, and of no use on a friend's computer. */
function addressOf(link: string): string {
  const { protocol, origin, pathname } = location;
  const page = protocol === 'file:' ? pathname.split('/').at(-1) : origin + pathname;
  return `${page}${link && '#'}${link}`;
}

function Message({ host: { text }, offer }: HostProps & { offer: Offer }): VNode {
  const [status, setStatus] = useState<'web.copied' | 'web.copy_failed'>();
  const address = addressOf(offer.link);
  const message = [...offer.lines, address].join('\n');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(message);
      setStatus('web.copied');
    } catch {
      // Over plain HTTP there is no clipboard.
      document.querySelector<HTMLTextAreaElement>('.share-text')?.select();
      setStatus('web.copy_failed');
    }
  }

  const send = (): Promise<void> =>
    navigator
      .share({ text: message })
      .catch(({ name }: Error) => (name === 'AbortError' ? undefined : copy()));

  return (
    <div>
      <textarea
        class="share-text"
        readOnly
        dir="auto"
        rows={offer.lines.length + 3}
        aria-label={text('web.share')}
        value={message}
      />
      <div class="row">
        {'share' in navigator && (
          <button class="action" onClick={() => void send()}>
            {text('web.share')}
          </button>
        )}
        <button class="action" onClick={() => void copy()}>
          {text('web.copy')}
        </button>
      </div>
      <p role="status">{status && text(status)}</p>
    </div>
  );
}

export function ShareSheet({ host, onClose }: SheetProps): VNode {
  const [offers, setOffers] = useState<readonly Offer[]>([]);
  const [chosen, choose] = useState(0);
  const offer = offers[chosen];
  useEffect(() => {
    if (host.engine) void offersFor(host, host.engine.loop.state).then(setOffers);
  }, [host]);
  return (
    <Sheet host={host} title={host.text('web.share')} onClose={onClose}>
      {offers.length > 1 && (
        <div class="row" role="radiogroup" aria-label={host.text('web.share')}>
          {offers.map(({ label }, index) => (
            <label class="action">
              <input
                type="radio"
                name="offer"
                checked={index === chosen}
                onChange={() => choose(index)}
              />
              {label}
            </label>
          ))}
        </div>
      )}
      {offer && <Message key={chosen} host={host} offer={offer} />}
    </Sheet>
  );
}

interface DailyProps extends SheetProps {
  readonly daily: Daily;
  /** This puzzle is being played behind the dialog. */
  readonly isUnderWay: boolean;
}

export function DailySheet({ host, daily, isUnderWay, onClose }: DailyProps): VNode {
  const { text, store } = host;
  const { id } = daily.game;
  const attempt = attemptAt(store.values, daily);
  const days = streakAt(store.values, daily);
  const rules = ['rule1', 'rule2'].map((rule) => host.gameText(id, `game.${id}.${rule}`));

  function play(): void {
    onClose();
    const config = host.engine?.loop.state.config;
    if (!config) return;
    host.forgetLink();
    host.start({ opening: dailyOpening(daily, config) });
  }

  return (
    <Sheet host={host} title={text('web.daily', { number: numberOf(daily.day) })} onClose={onClose}>
      {!attempt && <p>{rules.join(' ')}</p>}
      <p>{text(attempt && !isUnderWay ? 'web.daily_tried' : 'web.daily_rule')}</p>
      {!attempt && days > 0 && <p>🔥 {text('web.streak', { days })}</p>}
      {attempt && <Message host={host} offer={dailyOffer(host, daily)} />}
      {!isUnderWay && (
        <div class="row">
          <button class="action" onClick={play}>
            {text(attempt ? 'web.practise' : 'web.play')}
          </button>
        </div>
      )}
    </Sheet>
  );
}
