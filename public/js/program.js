// Restores a Go program from its pack. site/pack describes the format.

/** Reads the bytes of a stream, and its numbers in LEB128. */
class Stream {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get ended() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  number() {
    let sum = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) {
      byte = this.byte();
      sum += (byte & 127) * scale;
    }
    return sum;
  }

  /** @param {number} length */
  take(length) {
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

/**
 * Returns the remainder of a program, from its new bytes and its copies.
 * @param {Stream[]} streams
 * @param {number} size
 * @param {Uint8Array} known
 */
function followCopies([literals, runs, widths, ...distances], size, known) {
  const text = new Uint8Array(known.length + size);
  text.set(known);
  for (let at = known.length, distance = 1; !widths.ended; ) {
    for (const end = at + runs.number(); at < end; at++) text[at] = literals.byte();
    const width = widths.byte();
    if (width) distance = 0;
    for (let k = 0; k < width; k++) distance |= distances[k].byte() << (8 * k);
    for (const end = at + runs.number(); at < end; at++) text[at] = text[at - distance];
  }
  return text.subarray(known.length);
}

/**
 * Returns a program, from its remainder and the numbers that were taken out of it.
 * @param {Stream[]} streams
 * @param {number} size
 * @param {Uint8Array} remainder
 */
function fillBlanks(streams, size, remainder) {
  const blanks = streams.map((numbers) => ({ numbers, relative: numbers.byte(), after: numbers.take(numbers.byte()), last: 0 }));
  const endingIn = Int8Array.from({ length: 256 }, (_, byte) => blanks.findIndex(({ after }) => after.at(-1) === byte));
  const code = new Uint8Array(size);
  for (let from = 0, at = 0; from < remainder.length; from++) {
    const k = endingIn[(code[at++] = remainder[from])];
    if (k < 0) continue;
    const blank = blanks[k];
    let same = 0;
    while (same < blank.after.length && code[at - blank.after.length + same] === blank.after[same]) same++;
    let x = same === blank.after.length ? blank.numbers.number() - 1 : -1;
    if (x < 0) continue;
    if (blank.relative) x = blank.last += x % 2 ? -(x + 1) / 2 : x / 2;
    for (; x > 127; x >>>= 7) code[at++] = x | 128;
    code[at++] = x;
  }
  return code;
}

/**
 * Returns a program's WebAssembly, and the remainder that others are packed against.
 * @param {Uint8Array} unzipped its pack
 * @param {Uint8Array} known the remainder of the program that it is packed against
 */
function restoreProgram(unzipped, known) {
  const pack = new Stream(unzipped);
  const streams = [];
  while (!pack.ended) streams.push(new Stream(pack.take(pack.number())));
  const [size, remaining] = [streams[0].number(), streams[0].number()];
  const remainder = followCopies(streams.slice(1, 8), remaining, known);
  return { code: fillBlanks(streams.slice(8), size, remainder), remainder };
}
