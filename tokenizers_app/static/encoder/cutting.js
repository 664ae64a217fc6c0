// What happens to a text before any algorithm sees it, as in `bpe/cutting.py` and `prepare.py`:
// special tokens are set apart, and the rest is normalised, lowercased and split into chunks.

/** @import { Added, Chunk, Cutting } from "./shapes.js" */

const SPACE = /\p{White_Space}/u;
const UNASSIGNED = /\p{Cn}/u;
// An ASCII letter may combine with the accent after it, so it goes with that run.
const RUN = /(\p{ASCII}?\P{ASCII}+)/u;
// Some Safaris take two such characters for one (WebKit's bug 319651).
const FALSE_PAIR = /[\uf800-\ufbff][\ufc00-\uffff]/;
const MISREADS = "\ufb01\uff9e".match(/./gu)?.length !== 2;

/**
 * The size of a text in UTF-8.
 * @param {string} text
 */
export function sizeOf(text) {
  let size = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const isHalf = unit >= 0xd800 && unit < 0xe000;
    size += unit < 0x80 ? 1 : unit < 0x800 || isHalf ? 2 : 3;
  }
  return size;
}

export class Cutter {
  #rules;
  #split;
  #digits;
  #newer;
  #combining;
  #special;

  /** @param {Cutting} rules */
  constructor(rules) {
    this.#rules = rules;
    this.#split = new RegExp(rules.split, "gu");
    this.#digits = rules.digits ? new RegExp(rules.digits, "u") : null;
    this.#newer = rules.newer ? new RegExp(rules.newer, "u") : null;
    this.#combining = rules.combining ? new RegExp(rules.combining, "u") : null;
    const longestFirst = rules.added.map(({ text }) => text).sort((a, b) => b.length - a.length);
    const escaped = longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#special = escaped.length ? new RegExp(`(${escaped.join("|")})`, "u") : null;
  }

  /**
   * The browser normalises by its own Unicode, which agrees with Python's on what both know.
   * @param {string} text
   */
  isExactFor(text) {
    if (MISREADS && FALSE_PAIR.test(text)) return false;
    return !this.#newer || !(this.#newer.test(text) || UNASSIGNED.test(text));
  }

  /** @param {string} text */
  specialTokensIn(text) {
    const spelled = this.#rules.added.filter((token) => token.special && text.includes(token.text));
    return spelled.map((token) => token.text);
  }

  /**
   * @param {string} text
   * @param {boolean} allowSpecial
   * @returns {Generator<Chunk | {added: Added, start: number, end: number}>}
   */
  *cut(text, allowSpecial) {
    const parts = allowSpecial && this.#special ? text.split(this.#special) : [text];
    let start = 0;
    for (let at = 1; at < parts.length; at += 2) {
      const added = /** @type {Added} */ (this.#rules.added.find((one) => one.text === parts[at]));
      const [before, after] = [parts[at - 1], parts[at + 1]];
      let [left, right] = [before.length, 0];
      while (added.lstrip && SPACE.test(before.charAt(left - 1))) left--;
      while (added.rstrip && SPACE.test(after.charAt(right))) right++;
      yield* this.#chunks(before.slice(0, left), start);
      const end = start + sizeOf(before + added.text + after.slice(0, right));
      yield { added, start: start + sizeOf(before.slice(0, left)), end };
      [start, parts[at + 1]] = [end, after.slice(right)];
    }
    yield* this.#chunks(parts[parts.length - 1], start);
  }

  /**
   * @param {string} section
   * @param {number} start Its place in the whole text.
   * @returns {Generator<Chunk>}
   */
  *#chunks(section, start) {
    const text = this.#prepared(section);
    const { starts, ends } = this.#aligned(text === section ? [text] : section.split(RUN), start);
    let at = 0;
    for (const piece of this.#digits ? text.split(this.#digits) : [text]) {
      let done = 0;
      for (const { 0: chunk, index } of piece.matchAll(this.#split)) {
        at += sizeOf(piece.slice(done, index)); // past the chunk before, and any dropped space
        done = index;
        yield { chunk, at, starts, ends };
      }
      at += sizeOf(piece.slice(done));
    }
  }

  /** @param {string} text */
  #prepared(text) {
    const { normalize, lowercase } = this.#rules;
    const normal = normalize ? text.normalize(normalize) : text;
    return lowercase ? normal.replaceAll("Σ", "σ").toLowerCase() : normal;
  }

  /**
   * For each prepared byte, the bytes of the given text that it stands for.
   * @param {string[]} runs
   * @param {number} start
   */
  #aligned(runs, start) {
    /** @type {[number[], number[]]} */
    const [starts, ends] = [[], []];
    for (const run of runs) {
      for (const unit of this.#prepared(run) === run ? [run] : this.#units(run)) {
        const [result, size] = [this.#prepared(unit), sizeOf(unit)];
        const isKept = result === unit;
        for (let at = 0, count = sizeOf(result); at < count; at++) {
          starts.push(isKept ? start + at : start);
          ends.push(isKept ? start + at + 1 : start + size);
        }
        start += size;
      }
    }
    return { starts, ends };
  }

  /**
   * The shortest pieces that can each be prepared alone: mostly single characters.
   * @param {string} run
   */
  #units(run) {
    /** @param {string[]} pieces */
    const standAlone = (pieces) =>
      this.#prepared(pieces.join("")) === pieces.map((piece) => this.#prepared(piece)).join("");
    const clusters = [""];
    for (const letter of run) {
      const last = clusters.length - 1;
      // Hangul jamo and some vowel signs combine although they are not combining marks.
      if (this.#combining?.test(letter) || !standAlone([clusters[last], letter])) {
        clusters[last] += letter;
      } else clusters.push(letter);
    }
    return clusters.flatMap((cluster) => (standAlone([...cluster]) ? [...cluster] : [cluster]));
  }
}
