/** A line of a game's source. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

/** Something wrong with a game. */
export interface GameFinding {
  readonly message: string;
  readonly place?: Place;
}

/** Finds the line that threw `cause`, or else where a member such as `rules.play` is written. */
export type Locator = (member: string, cause?: unknown) => Place;

const locators = new WeakMap<object, Locator>();

export function locateWith(game: object, locator: Locator): void {
  locators.set(game, locator);
}

/** The completed and the guarded game inherit from the author's. */
function locatorOf(game: unknown): Locator | undefined {
  if (typeof game !== 'object' || game === null) return undefined;
  return locators.get(game) ?? locatorOf(Object.getPrototypeOf(game));
}

/** `message` begins with the member at fault. Only a game from a file has a place. */
export function findingIn(game: unknown, message: string, cause?: unknown): GameFinding {
  return { message, place: locatorOf(game)?.(message.split(' ', 1).join(), cause) };
}

/** The place comes first, where editors and terminals make it a link. */
export function formatFinding({ message, place }: GameFinding): string {
  return place ? `${place.file}:${place.line}: ${message}` : message;
}
