// These ship no types. libraries.ts describes the parts that are used.
declare module 'firmata-io';
declare module 'johnny-five/lib/*';
declare module 'node-pixel';
