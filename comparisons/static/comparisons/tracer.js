// Gets each lane its trace: from an encoder in this browser if that is exact, else from the source.

/** @import { Encoder } from "../encoder/encoder.js" */
/** @import { Source } from "./source.js" */
/** @typedef {import("./lane.js").Lane & {id: string, baseline: string | null}} Lane */
/** @typedef {{text: string, allow_special: boolean}} Asked */

// The server's usual limit. It decides about a longer text.
const LONGEST_TEXT = 100_000;
// While a download takes longer than this, the source stands in for it.
const PATIENCE_MS = 1000;
const RETRY_MS = 5000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {WeakMap<Source, Tracer>} */
const tracers = new WeakMap();

export class Tracer {
  #source;
  /** @type {Map<string, Promise<unknown>>} */
  #downloads = new Map();
  /** @type {Map<string, Encoder>} */
  #encoders = new Map();

  /**
   * One for each source, so that a lesson's widgets share their downloads.
   * @param {Source} source
   */
  static of(source) {
    if (!tracers.has(source)) tracers.set(source, new Tracer(source));
    return /** @type {Tracer} */ (tracers.get(source));
  }

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {Lane[]} lanes */
  download(lanes) {
    const ids = lanes.filter((lane) => !lane.baseline && !lane.isGone).map((lane) => lane.id);
    for (const id of ids) {
      if (this.#downloads.has(id)) continue;
      const download = Promise.all([this.#source.encoder(id), import("../encoder/encoder.js")])
        .then(([json, { Encoder }]) => json && this.#encoders.set(id, new Encoder(json)))
        .catch(() => setTimeout(() => this.#downloads.delete(id), RETRY_MS));
      this.#downloads.set(id, Promise.race([download, sleep(PATIENCE_MS)]));
    }
    return Promise.all(ids.map((id) => this.#downloads.get(id)));
  }

  /**
   * A lane's first trace is always the source's, since it also brings the lane's name.
   * @param {Lane} lane
   * @param {string} text
   */
  encoderFor(lane, text) {
    const encoder = lane.facts && !lane.baseline && this.#encoders.get(lane.id);
    return encoder && text.length <= LONGEST_TEXT && encoder.isExactFor(text) ? encoder : null;
  }

  /**
   * A trace for each lane. If the source fails, the lanes that do without it carry on.
   * @param {Lane[]} lanes
   * @param {Asked} asked
   * @param {() => unknown} pause For a long text to give way; it may throw to give up.
   */
  async traces(lanes, asked, pause) {
    this.download(lanes);
    await this.download(lanes.filter((lane) => lane.facts));
    const encoders = lanes.map((lane) => this.encoderFor(lane, asked.text));
    const others = lanes.filter((_, at) => !encoders[at]);
    const answers = await this.#fromSource(others, asked).catch((error) => {
      if (others.length === lanes.length) throw error;
      return others.map((lane) => lane.refusal(error.message));
    });
    const traces = [];
    for (const [at, lane] of lanes.entries()) {
      const own = await encoders[at]?.trace(asked.text, asked.allow_special, pause);
      traces.push(own ? { ...lane.facts, ...own } : answers[others.indexOf(lane)]);
    }
    return traces;
  }

  /**
   * A lane whose tokenizer has gone says so, and the others carry on.
   * @param {Lane[]} lanes
   * @param {Asked} asked
   * @returns {Promise<any[]>}
   */
  async #fromSource(lanes, asked) {
    const present = lanes.filter((lane) => !lane.isGone);
    try {
      const tokenizers = present.map((lane) => lane.choice);
      const results = present.length ? await this.#source.traces({ ...asked, tokenizers }) : [];
      return lanes.map((lane) => results[present.indexOf(lane)] ?? lane.goneTrace);
    } catch (error) {
      if (/** @type {{status?: number}} */ (error).status !== 404) throw error;
      // The refusal is for the whole request, so each lane is tried alone, with no text.
      if (present.length === 1) present[0].isGone = true;
      else await Promise.all(present.map((one) => this.#fromSource([one], { ...asked, text: "" })));
      if (!present.some((lane) => lane.isGone)) throw error;
      return this.#fromSource(lanes, asked);
    }
  }
}
