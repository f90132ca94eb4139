// Only these two of johnny-five's forty classes are used, and its index would load them all.
import firmata from 'firmata-io';
import Board from 'johnny-five/lib/board.js';
import Piezo from 'johnny-five/lib/piezo.js';
import pixel from 'node-pixel';

export const { Firmata } = firmata;
export const five = { Board, Piezo };
export const { Strip } = pixel;
