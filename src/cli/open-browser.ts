import { messageOf } from '../common/errors.ts';

export async function openBrowser(url: string, log: (text: string) => void): Promise<void> {
  const failed = (cause: string): void =>
    log(`No browser could be opened (${cause}). Go to ${url} yourself.`);
  try {
    const { default: open } = await import('open');
    const launcher = await open(url);
    launcher.on('error', (error) => failed(error.message));
    launcher.on('exit', (code) => code && failed(`its launcher ended with status ${code}`));
  } catch (error) {
    failed(messageOf(error));
  }
}
