// Imports that only scripts/build-page.mjs understands.

/** A module bundled by itself, as text for `new Worker(URL.createObjectURL(new Blob([source])))`. */
declare module 'worker:*' {
  const source: string;
  export default source;
}

/** The shipped firmware, as the text of its Intel HEX file. */
declare module 'firmware.hex' {
  const text: string;
  export default text;
}

/** Imported `with { type: 'text' }`, for styles that load with a lazy part. */
declare module '*.css' {
  const text: string;
  export default text;
}
