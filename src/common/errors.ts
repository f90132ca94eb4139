/** Something could not be done. Its message names the cause and the fix; the exit status is 1. */
export class Failure extends Error {
  readonly exitCode: number = 1;
}

/** The user asked for something wrong or impossible; the exit status is 2. */
export class UsageError extends Failure {
  override readonly exitCode: number = 2;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}

/** The system's code if there is one, and otherwise the message. */
export function reasonOf(error: unknown): string {
  return codeOf(error) ?? messageOf(error);
}
