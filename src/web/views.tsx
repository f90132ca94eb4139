// The pieces that the site's own views share.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Dialog } from '../page/dialog.tsx';
import { fitTexts } from '../page/fit.ts';
import type { Host } from './host.ts';

export interface HostProps {
  readonly host: Host;
}

/** Draws the view again whenever the host changes. */
export function useHost(host: Host): void {
  const [, redraw] = useState({});
  useLayoutEffect(() => host.onChange(() => redraw({})), [host]);
}

/** An icon in the style of the page's, from a path on a grid of 24. */
export function PathIcon({ path }: { path: string }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

function CloseButton({ host, onClick }: HostProps & { onClick: () => void }): VNode {
  return (
    <button class="close" aria-label={host.pageConfig.texts['page.close']} onClick={onClick}>
      <PathIcon path="M6 6l12 12M18 6 6 18" />
    </button>
  );
}

export interface SheetProps extends HostProps {
  readonly onClose: () => void;
}

interface SheetContent {
  readonly title: string;
  readonly children: ComponentChildren;
}

/** A dialog with a title and a Close button. The round's clock stops while it is open. */
export function Sheet({ host, title, onClose, children }: SheetProps & SheetContent): VNode {
  useLayoutEffect(() => host.pause(), [host, host.engine]);
  return (
    <Dialog class="sheet" aria-label={title} onClose={onClose}>
      <div class="sheet-head">
        <h2>{title}</h2>
        <CloseButton host={host} onClick={onClose} />
      </div>
      {children}
    </Dialog>
  );
}

/** The bar above the game, which shows `host.notice`. */
export function NoticeBar({ host }: HostProps): VNode {
  useHost(host);
  // The bar changes the room that the game has.
  useLayoutEffect(() => fitTexts(), [host.notice]);
  return (
    <div role="alert">
      {host.notice && (
        <div class="notice-bar">
          <p>{typeof host.notice === 'string' ? host.notice : host.text(...host.notice)}</p>
          <CloseButton host={host} onClick={() => host.notify(undefined)} />
        </div>
      )}
    </div>
  );
}
