// Imports that only scripts/build-page.mjs understands.

/** A module bundled by itself, as text for `new Worker(URL.createObjectURL(new Blob([source])))`. */
declare module 'worker:*' {
  const source: string;
  export default source;
}
