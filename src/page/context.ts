import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Action } from '../grid/input.ts';
import type { TextValues } from '../grid/text.ts';
import type { ClientMessage, PageConfig } from './protocol.ts';
import type { PageTextId } from './texts.ts';

/** What every view may use, besides the scene that it is given. */
export interface PageTools {
  readonly config: PageConfig;
  readonly text: (id: PageTextId, values?: TextValues) => string;
  readonly number: (value: number) => string;
  readonly send: (message: ClientMessage) => void;
  /** Does what the action's button does. */
  readonly act: (action: Action) => void;
}

export const PageContext = createContext({} as PageTools);

export function usePage(): PageTools {
  return useContext(PageContext);
}
