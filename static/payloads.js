// Reads the engine and the vocabularies out of the document. web/pack.go describes the forms.
"use strict";

/**
 * Returns the payloads of a name that the browser has read so far.
 * @param {string} name
 */
const payloads = (name) =>
  [...document.head.childNodes].filter((node) => node instanceof Comment).filter((node) => node.substringData(0, name.length + 1) === name + " ");

/** @param {Comment} payload */
const bytesOf = ({ data }) => Uint8Array.fromBase64(data.slice(data.indexOf(" ") + 1));

/**
 * Returns a vocabulary as Go takes it: the number of tokens, the length of each, and their bytes.
 * @param {string} name
 */
async function unpackVocabulary(name) {
  const zipped = new Response(bytesOf(payloads(name)[0])).body;
  const packed = await new Response(zipped?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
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
