// The Board dialog, which is in English as the command is.
import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { setPhrases } from '../../board/phrases.ts';
import type { Host } from '../host.ts';
import { Sheet } from '../views.tsx';
import styles from './dialog.css' with { type: 'text' };
import { Drawing } from './drawing.tsx';
import type { DialogGuide, Message } from './guide.ts';
import { provideNodeGlobals } from './node-globals.ts';
import { BROWSER_PHRASES, LABELS } from './phrases.ts';
import { NO_WEB_SERIAL } from './serial.ts';
import { WebBoardSession } from './session.ts';
import { askForRelay, checkBoard, flashBoard, learnBoard } from './steps.ts';

const PREFIXES = { note: '', ok: 'OK', warning: 'Warning', failed: 'Fault', skipped: 'Skipped' };

let pageSession: WebBoardSession | undefined;

/** The page's one session. The first call gives it its dialog. */
export function sessionOf(host: Host): WebBoardSession {
  if (pageSession) return pageSession;
  provideNodeGlobals();
  setPhrases(BROWSER_PHRASES);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const place = document.body.appendChild(document.createElement('aside'));
  place.style.display = 'contents';
  const session: WebBoardSession = new WebBoardSession(host, () =>
    render(session.isOpen && <BoardDialog host={host} session={session} />, place),
  );
  return (pageSession = session);
}

function BoardDialog({ host, session }: { host: Host; session: WebBoardSession }): VNode {
  const { guide, chip, isBusy } = session;
  const body = useRef<HTMLDivElement>(null);
  // The button that was pressed has gone, and the focus must not go with it.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) body.current?.focus({ preventScroll: true });
  });
  return (
    <Sheet host={host} title={host.text('web.board')} onClose={() => session.close()}>
      <div class="wizard" lang="en" dir="ltr" tabIndex={-1} ref={body}>
        <Drawing questionId={guide.question?.id ?? ''} chip={chip} />
        <div aria-live="polite">{isBusy && <Conversation guide={guide} />}</div>
        <Messages messages={guide.messages} />
        {!isBusy && (session.connector ? <Menu session={session} /> : <Start session={session} />)}
      </div>
    </Sheet>
  );
}

type Action = readonly [label: string, act: () => void];

/** The second click of a double click is ignored, since it would answer the next question. */
function Actions({ of }: { of: readonly (Action | false | undefined)[] }): VNode {
  return (
    <div class="row">
      {of.map(
        (action) =>
          action && (
            <button
              key={action[0]}
              class="action"
              onClick={({ detail }) => detail < 2 && action[1]()}
            >
              {action[0]}
            </button>
          ),
      )}
    </div>
  );
}

function Conversation({ guide: { question, progress } }: { guide: DialogGuide }): VNode {
  if (!question) {
    return (
      <label>
        <h3>{progress?.label ?? 'One moment'}</h3>
        <progress key={progress?.label} value={progress?.share} aria-live="off" />
      </label>
    );
  }
  const answers = Object.entries(question.choices).map(([word, meaning]): Action => [
    meaning,
    () => question.answer(word),
  ]);
  return (
    <div data-question={question.id}>
      <h3>{question.text}</h3>
      <Actions of={answers} />
    </div>
  );
}

/** The start of the newest is kept in view. */
function Messages({ messages }: { messages: readonly Message[] }): VNode {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const newest = log.current?.querySelector<HTMLElement>('p:last-child');
    log.current?.scrollTo(0, newest?.offsetTop ?? 0);
  }, [messages.length]);
  return (
    <div role="log" aria-label="Messages" tabIndex={messages.length > 0 ? 0 : -1} ref={log}>
      {messages.map(({ status, text }) => (
        <p data-status={status}>
          {PREFIXES[status] && <b>{PREFIXES[status]} </b>}
          {text.includes('\n') ? <samp>{text}</samp> : text}
        </p>
      ))}
    </div>
  );
}

function Start({ session }: { session: WebBoardSession }): VNode {
  const hasSerial = 'serial' in navigator;
  const hasWiring = Boolean(session.kept?.wiring);
  const invitation =
    'Plug in an Arduino Uno or Nano with nine keys and lights. This page gives it its firmware, ' +
    'learns how you wired it, and checks it.';
  return (
    <div>
      <p>{hasSerial ? invitation : NO_WEB_SERIAL}</p>
      <Actions
        of={[
          hasSerial && [
            hasWiring ? 'Connect a board' : LABELS.allSteps,
            () => session.choosePort(),
          ],
          ['Try it with no parts', () => session.tryWithNoParts()],
          hasWiring && [LABELS.download, () => session.downloadWiring()],
        ]}
      />
    </div>
  );
}

function Menu({ session }: { session: WebBoardSession }): VNode {
  const { chip } = session;
  const hasWiring = Boolean(session.kept?.wiring);
  const toggleCable = (): void => {
    chip?.setPlugged(!chip.isPlugged);
    session.open();
  };
  return (
    <div>
      <Actions
        of={[
          (!hasWiring || session.kept?.relay === undefined) && [
            LABELS.allSteps,
            () => session.setUp(),
          ],
          ['Play', () => session.close()],
        ]}
      />
      <Actions
        of={[
          [LABELS.flash, () => session.run(flashBoard)],
          [LABELS.setup, () => session.run(askForRelay, learnBoard)],
          [LABELS.doctor, () => session.run(checkBoard)],
          hasWiring && [LABELS.download, () => session.downloadWiring()],
          chip
            ? [chip.isPlugged ? 'Unplug' : 'Plug in', toggleCable]
            : [LABELS.otherPort, () => session.choosePort()],
          ['Disconnect', () => session.disconnect()],
          hasWiring && [LABELS.flashStandalone, () => session.playWithNoComputer()],
        ]}
      />
    </div>
  );
}
