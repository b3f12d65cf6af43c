// Names an engine's functions so that, in order of name, each follows those that it is most like.
// gzip looks back only 32 kB, so this takes about 200 kB off the download. Usage: node scripts/arrange.js ENGINE.wasm

import { appendFileSync, readFileSync } from "node:fs";

const [CODE_SECTION, WINDOW_BYTES, PHRASE_BYTES, TOO_COMMON] = [10, 28_000, 8, 1000];

/** @typedef {{ index: number, bytes: number, phrases: Phrase[], likeness: number }} Body */
/** @typedef {{ bodies: Body[], inWindow: number }} Phrase */

/** The code of each function. @param {Buffer} wasm */
function codeOf(wasm) {
  let at = 8;
  /** @returns {number} */
  const number = () => (wasm.readUInt8(at) < 128 ? wasm.readUInt8(at++) : wasm.readUInt8(at++) - 128 + 128 * number());
  const sized = (size = number()) => wasm.subarray(at, (at += size));
  while (number() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, () => sized());
}

/** Each function with half of its phrases, chosen by their hash. @param {Buffer[]} codes @returns {Body[]} */
function sampled(codes) {
  /** @type {Map<number, Phrase>} */
  const all = new Map();
  return codes.map((code, index) => {
    /** @type {Body} */
    const body = { index, bytes: code.length, phrases: [], likeness: 0 };
    for (let at = 0; at + PHRASE_BYTES <= code.length; at++) {
      const hash = Math.imul(Math.imul(code.readInt32LE(at), 0x9e3779b1) ^ code.readInt32LE(at + 4), 0x85ebca6b);
      if (hash >>> 31) continue;
      const phrase = all.get(hash) ?? { bodies: [], inWindow: 0 };
      all.set(hash, phrase);
      if (phrase.bodies.at(-1) === body) continue;
      phrase.bodies.push(body);
      body.phrases.push(phrase);
    }
    return body;
  });
}

/** Each time, it takes the function with most of its rare phrases in the window. @param {Body[]} left */
function arranged(left) {
  /** @param {Body} body @param {1 | -1} way */
  const slide = ({ phrases, bytes }, way) => {
    for (const phrase of phrases.filter(({ bodies }) => bodies.length < TOO_COMMON)) {
      phrase.inWindow += way;
      if (phrase.inWindow !== (way + 1) / 2) continue;
      const worth = way / Math.sqrt(phrase.bodies.length);
      for (const body of phrase.bodies) body.likeness += worth / (body.phrases.length + 4) ** 0.75;
    }
    return way * bytes;
  };
  /** @type {[Body[], Body[]]} */
  const [order, window] = [[], []];
  for (let bytes = 0; left.length > 0;) {
    const next = left.reduce((best, body) => (body.likeness > best.likeness ? body : best));
    left.splice(left.indexOf(next), 1);
    order.push(next);
    window.push(next);
    bytes += slide(next, 1);
    while (bytes > WINDOW_BYTES && window.length > 1) bytes += slide(window.shift() ?? next, -1);
  }
  return order;
}

/** @param {number} number @returns {number[]} */
const written = (number) => (number < 128 ? [number] : [128 + (number % 128), ...written(number >> 7)]);
/** @param {number[]} bytes */
const sized = (bytes) => [...written(bytes.length), ...bytes];
/** @param {string} text */
const named = (text) => sized([...Buffer.from(text)]);

const path = process.argv[2] ?? "";
const wasm = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter((it) => it.kind === "function").length;
const names = arranged(sampled(codeOf(wasm)))
  .map(({ index }, place) => ({ index: imported + index, name: `f${String(place).padStart(6, "0")}` }))
  .sort((a, b) => a.index - b.index)
  .map(({ index, name }) => [...written(index), ...named(name)]);
appendFileSync(
  path,
  Buffer.from([0, ...sized([...named("name"), 1, ...sized([...written(names.length), ...names.flat()])])]),
);
