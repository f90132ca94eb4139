/** The same as in package.json, which a browser cannot read. A test compares the two. */
export const VERSION: string = '2.0.0';
