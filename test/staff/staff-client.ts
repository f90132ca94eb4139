import { PIN, startExhibit } from '../venue/exhibit.ts';

/** An exhibit, and a signed-in client of its staff page. */
export async function openStaff({ toml = '', signIn = true, ...options } = {}) {
  const settings = toml === null ? null : `${toml}\n[staff]\npin = "${PIN}"`;
  const exhibit = await startExhibit({ kiosk: true, toml: settings, ...options });
  let cookie = '';
  const ask = (path, init = {}) =>
    fetch(`${exhibit.url}staff${path}`, {
      redirect: 'manual',
      ...init,
      headers: { cookie, ...init.headers },
    });
  const post = (path, form, headers = {}) =>
    ask(path, { method: 'POST', body: new URLSearchParams(form), headers });
  const read = async (path) => (await (await ask(path)).text()).replace(/\s+/g, ' ');
  const welcome = signIn ? await post('/sign-in', { pin: PIN }) : undefined;
  cookie = welcome?.headers.get('set-cookie').split(';')[0] ?? '';
  return { ...exhibit, ask, post, read, welcome, cookie };
}
