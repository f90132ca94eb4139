import type { VNode } from 'preact';
import type { Clock, Scene } from '../scene/scene.ts';
import { usePage } from './context.ts';
import { Figure, shades } from './figure.tsx';
import { Icon } from './icons.tsx';
import { SHORTCUTS } from './keyboard.ts';

type Stopwatch = NonNullable<Scene['stopwatch']>;

const BUTTON_ORDER = ['start', 'colour', 'hint', 'undo', 'menu'] as const;
const CIRCLE = { cx: 50, cy: 50, r: 45, pathLength: 1 };

/** The game's name and mode, with the clock beside them. */
export function Heading({ scene }: { scene: Scene }): VNode {
  const { title, subtitle, clock, stopwatch, screen } = scene;
  return (
    <div class="heading">
      <div class="titles fit">
        <h2 hidden={title === ''}>{title}</h2>
        <p>{subtitle}</p>
      </div>
      {/* Beside the initials, the stopped clock would look like a time limit. */}
      {clock && screen !== 'initials' && <Dial {...clock} />}
      {stopwatch && screen !== 'initials' && <Dial {...stopwatch} />}
    </div>
  );
}

/**
 * Counts down to a limit or, with none, up, once round in a minute. The arc steps once a second: a
 * gliding one would keep a Raspberry Pi painting all day.
 */
function Dial({ seconds, limitSeconds, urgent, running }: Partial<Clock> & Stopwatch): VNode {
  const share = limitSeconds ? seconds / limitSeconds : (seconds % 60) / 60;
  const { text, number } = usePage();
  return (
    <div
      class="clock"
      role="timer"
      aria-label={text(limitSeconds ? 'page.clock' : 'page.stopwatch')}
      data-urgent={urgent || null}
      data-stopped={!running || null}
    >
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle {...CIRCLE} />
        <circle {...CIRCLE} class="arc" stroke-dasharray={`${share} 2`} />
      </svg>
      <span class="seconds fit">{number(seconds)}</span>
    </div>
  );
}

/** Whose turn it is, then level, presses, minimum and score. */
export function Stats({ scene: { turn, stats } }: { scene: Scene }): VNode {
  return (
    <div class="stats" hidden={turn === null && stats.length === 0}>
      {turn && (
        <div class="tile turn" style={shades(turn.colour)}>
          <Figure shape={turn.shape} solid />
          <p class="fit">{turn.label}</p>
        </div>
      )}
      {stats.map(({ id, label, value }) => (
        <dl key={id} class="tile" data-stat={id}>
          <dt class="fit">{label}</dt>
          <dd class="fit">{value}</dd>
        </dl>
      ))}
    </div>
  );
}

export function Controls({
  scene: { enabled, offered, screen, game, showsScores },
}: {
  scene: Scene;
}): VNode {
  const { text, act } = usePage();
  // Within a game, a button keeps its place while it waits for its turn.
  const outsideGame = screen === 'attract' || game === null || showsScores;
  return (
    <div class="controls fit" role="group" aria-label={text('page.controls')}>
      {BUTTON_ORDER.map((action) => (
        <button
          class={`control control-${action}`}
          hidden={!offered.includes(action) || (outsideGame && !enabled[action])}
          aria-label={text(`page.${action}`)}
          aria-keyshortcuts={SHORTCUTS[action]}
          // Unlike `disabled`, this lets a button keep the focus, so Enter cannot land elsewhere.
          aria-disabled={!enabled[action]}
          onClick={() => act(action)}
        >
          <Icon name={action} />
          {/* Where room is short, the longest label is left out first. */}
          <span data-optional={action === 'colour' ? 1 : 2}>{text(`page.${action}`)}</span>
          <kbd aria-hidden="true" data-key={SHORTCUTS[action].slice(0, 3)} />
        </button>
      ))}
    </div>
  );
}

/** Stands where the buttons are, for a viewer on another machine. */
export function ViewOnlyNotice(): VNode {
  const { text } = usePage();
  return (
    <p class="view-only fit">
      <span>
        <Icon name="eye" />
        <span>{text('page.view_only')}</span>
      </span>
    </p>
  );
}
