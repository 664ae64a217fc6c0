// Makes the same trace as `tokenizers_app.bpe.trace_json`, from what `encoder_json` wrote.
// It knows nothing of pages.
import { ALGORITHMS } from "./algorithms.js";
import { Cutter } from "./cutting.js";

/** @import { Algorithm, ChunkTrace, EncoderJson, TraceJson } from "./shapes.js" */

export class Encoder {
  #constants;
  #cutter;
  /** @type {Algorithm} */
  #algorithm;
  /** @type {Map<string, ChunkTrace>} The chunks of the last text. A key changes few of them. */
  #known = new Map();

  /** @param {EncoderJson} json */
  constructor(json) {
    this.#constants = json.constants;
    this.#cutter = new Cutter(json.cutting);
    this.#algorithm = ALGORITHMS[json.kind](json);
  }

  /**
   * Whether its trace of this text is sure to be Python's.
   * @param {string} text
   */
  isExactFor(text) {
    return this.#cutter.isExactFor(text);
  }

  /**
   * @param {string} text
   * @param {boolean} allowSpecial
   * @param {() => unknown} pause Awaited now and then, so that a long text can give way.
   * @returns {Promise<TraceJson>}
   */
  async trace(text, allowSpecial = false, pause = () => {}) {
    /** @type {Pick<TraceJson, "leaves" | "joins" | "hex">} */
    const { leaves, joins, hex } = { leaves: [], joins: [], hex: {} };
    const [earlier, known] = [this.#known, new Map()];
    this.#known = known;
    const ids = new Set();
    let seen = 0;
    for (const part of this.#cutter.cut(text, allowSpecial)) {
      if (++seen % 64 === 0) await pause();
      if ("added" in part) {
        leaves.push([part.added.id, part.start, part.end]);
        hex[part.added.id] = part.added.hex;
        continue;
      }
      /** @type {ChunkTrace | undefined} */
      let chunk = known.get(part.chunk);
      if (!chunk) {
        chunk = earlier.get(part.chunk) ?? this.#algorithm.trace(part.chunk);
        known.set(part.chunk, chunk);
        for (const [id] of chunk.leaves) ids.add(id);
        for (const [, id] of chunk.joins) ids.add(id);
      }
      const [base, { at, starts, ends }] = [leaves.length, part];
      for (const [id, from, to] of chunk.leaves) {
        const end = ends[at + to - 1];
        leaves.push([id, from < to ? starts[at + from] : end, end]);
      }
      for (const [rank, id, first, stop, count] of chunk.joins) {
        joins.push([rank, id, base + first, base + stop, count]);
      }
    }
    const about = this.#algorithm.about(ids);
    for (const id of ids) hex[id] = this.#algorithm.hexOf(id);
    const special_tokens = this.#cutter.specialTokensIn(text);
    return { ...this.#constants, ...about, leaves, joins, hex, special_tokens };
  }
}
