// Unpacks a payload, in the page and in the worker. web/pack.go describes the forms.
"use strict";

const digitValues = Uint8Array.from({ length: 128 }, (_, code) => code - 12);
digitValues[1] = digitValues["\r".charCodeAt(0)];
digitValues[2] = digitValues["<".charCodeAt(0)];

/**
 * Reads each 7 digits of base 116 as 6 bytes.
 * @param {Uint8Array} codes
 * @param {DataView} out
 */
function readDigits(codes, out) {
  for (let from = 0, to = 0; from < codes.length; from += 7, to += 6) {
    let number = 0;
    for (let i = from + 6; i >= from; i--) number = number * 116 + digitValues[codes[i]];
    out.setUint32(to, number, true);
    out.setUint16(to + 4, number / 2 ** 32, true);
  }
}

/**
 * Returns the bytes that a text stands for. It goes piece by piece, since
 * encoding megabytes at once takes twice as long.
 * @param {string} text
 */
function fromText(text) {
  const filling = Number(text[0]);
  const digits = text.slice(1);
  const bytes = new Uint8Array((digits.length / 7) * 6);
  const codes = new Uint8Array(7 * 4096);
  const encoder = new TextEncoder();
  for (let at = 0; at < digits.length; at += codes.length) {
    const { written } = encoder.encodeInto(digits.slice(at, at + codes.length), codes);
    readDigits(codes.subarray(0, written), new DataView(bytes.buffer, (at / 7) * 6));
  }
  return bytes.subarray(0, bytes.length - filling);
}

/** Starts to unpack gzipped bytes. They are added as texts, and an empty one ends them. */
function unpacker() {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  return {
    add: (/** @type {string} */ text) => void (text ? writer.write(fromText(text)) : writer.close()),
    response: new Response(readable, { headers: { "Content-Type": "application/wasm" } }),
  };
}

/**
 * Returns a vocabulary as Go takes it: the number of tokens, the length of each, and their bytes.
 * @param {string} text
 */
async function unpackVocabulary(text) {
  const { add, response } = unpacker();
  add(text);
  add("");
  const packed = await response.arrayBuffer();
  const singles = new Uint8Array(packed, 0, 256);
  const pairs = (packed.byteLength - 256) / 5;
  const firsts = new Uint16Array(packed, 256, pairs);
  const seconds = new Uint16Array(packed, 256 + 2 * pairs, pairs);
  const highs = new Uint8Array(packed, 256 + 4 * pairs, pairs);

  const count = 256 + pairs;
  const mostMeanLength = 8;
  const bytes = new Uint8Array(4 + count + count * mostMeanLength);
  new DataView(bytes.buffer).setUint32(0, count, true);
  // Token r is the bytes from starts[r] to starts[r + 1].
  const starts = new Uint32Array(count + 1);
  let end = (starts[0] = 4 + count);
  for (let rank = 0; rank < count; rank++) {
    if (rank < 256) {
      bytes[end++] = singles[rank];
    } else {
      const first = firsts[rank - 256] | ((highs[rank - 256] >> 4) << 16);
      const second = seconds[rank - 256] | ((highs[rank - 256] & 15) << 16);
      for (let i = starts[first]; i < starts[first + 1]; i++) bytes[end++] = bytes[i];
      for (let i = starts[second]; i < starts[second + 1]; i++) bytes[end++] = bytes[i];
    }
    starts[rank + 1] = end;
    bytes[4 + rank] = end - starts[rank];
  }
  return bytes.subarray(0, end);
}
