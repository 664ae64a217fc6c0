// The state that every comparing widget shares: a text, its lanes, and the chosen token.
import { givingWay } from "../site/pacing.js";
import { throttled } from "../site/throttle.js";
import { utf8 } from "../tokens/token.js";
import { Lane } from "./lane.js";
import { siteSource } from "./source.js";
import { Trace } from "./trace.js";
import { Tracer } from "./tracer.js";

// Typing faster than this sends the newest text, not every key.
const REQUEST_GAP_MS = 50;
// A long text can take the server a second, and a request for each key would hold up the room.
const LONG_TEXT = 5000;
const LONG_TEXT_GAP_MS = 1500;

export class Comparison {
  /** The text that the lanes show. `typed` runs ahead of it while a reply is on its way. */
  text = "";
  error = "";
  /** `{lane, leaf, cut}` or null. */
  chosen = null;
  #listeners = [];
  #asked = 0;
  #answered = 0;
  #tracer;
  #latest = new AbortController();
  #askOften = throttled(() => this.#fetch(), REQUEST_GAP_MS);
  #askSeldom = throttled(() => this.#fetch(), LONG_TEXT_GAP_MS);

  /** Lanes are `{id, merges?, baseline?}`. If they bring no `trace`, it is fetched. */
  constructor({ text, lanes, allowSpecial = false }, source = siteSource) {
    this.#tracer = Tracer.of(source);
    this.typed = text;
    this.allowSpecial = allowSpecial;
    this.lanes = lanes.map((choice) => new Lane(choice));
    const bytes = utf8(text);
    const traces = lanes.map((lane) => lane.trace && new Trace(lane.trace, bytes));
    this.#show(text, this.lanes, traces);
    if (!traces.every(Boolean)) this.#ask();
    addEventListener("online", () => {
      if (this.error || this.lanes.some((lane) => lane.trace?.about.error)) this.#ask();
    });
  }

  /** Downloads the lanes' tokenizers now, and not at the first key. */
  expectTyping() {
    this.#tracer.download(this.lanes);
  }

  /** Calls `listener(change)` now and after each change: "tokens", "lanes", "chosen" or "error". */
  watch(listener) {
    this.#listeners.push(listener);
    listener("lanes");
    return () => (this.#listeners = this.#listeners.filter((other) => other !== listener));
  }

  /** The body of a request about this comparison. */
  request(lanes = this.lanes.filter((lane) => !lane.isGone)) {
    return {
      text: this.text,
      tokenizers: lanes.map((lane) => lane.choice),
      allow_special: this.allowSpecial,
    };
  }

  get chosenToken() {
    return this.chosen?.lane.trace?.tokenAt(this.chosen.leaf, this.chosen.lane.position) ?? null;
  }

  /** The disputed cuts inside the chosen token and at its ends. */
  get chosenCuts() {
    const token = this.chosenToken;
    const offsets = token
      ? Array.from({ length: token.end - token.start + 1 }, (_, at) => token.start + at)
      : [];
    return offsets.filter((offset) => this.dissenters(this.chosen.lane, offset).length > 0);
  }

  get chosenCut() {
    const cuts = this.chosenCuts;
    return cuts.includes(this.chosen?.cut) ? this.chosen.cut : cuts[0];
  }

  /** The lanes that decide the other way from `lane` at this byte offset. */
  dissenters(lane, offset) {
    const decides = (one) => one.isCompared && !one.skipped.has(offset);
    const cuts = lane.cuts.has(offset);
    return decides(lane)
      ? this.lanes.filter((other) => decides(other) && other.cuts.has(offset) !== cuts)
      : [];
  }

  setText(text) {
    // Half of a surrogate pair is no character and has no bytes; browsers draw it as U+FFFD.
    this.typed = text.replace(/\p{Surrogate}/gu, "\ufffd");
    this.#ask();
  }

  setAllowSpecial(allowed) {
    this.allowSpecial = allowed;
    this.#ask();
  }

  /** Each is a lane that is here already, or `{id, merges?, baseline?}`. */
  setLanes(lanes) {
    this.lanes = lanes.map((lane) => (lane instanceof Lane ? lane : new Lane(lane)));
    if (!this.lanes.includes(this.chosen?.lane)) this.chosen = null;
    this.#answered = this.#asked;
    this.#tell("lanes");
    this.#ask();
  }

  /** Takes `[lane, merges]` pairs. It needs no request. */
  setMerges(...positions) {
    for (const [lane, merges] of positions) {
      lane.merges =
        merges === null || merges >= lane.stepCount ? null : Math.max(0, Math.floor(merges));
      lane.split(this.bytes.length);
    }
    this.#tell("tokens");
  }

  choose(chosen) {
    this.chosen = chosen;
    this.#tell("chosen");
  }

  #tell(change) {
    for (const listener of this.#listeners) listener(change);
  }

  #ask() {
    if (this.lanes.every((lane) => this.#tracer.encoderFor(lane, this.typed))) this.#fetch();
    else if (this.typed.length > LONG_TEXT) this.#askSeldom();
    else this.#askOften();
  }

  async #fetch() {
    const [turn, text, lanes] = [++this.#asked, this.typed, this.lanes];
    this.#latest.abort();
    const { signal } = (this.#latest = new AbortController());
    const reply = await this.#traces(text, lanes, givingWay(signal)).then(
      (results) => ({ results }),
      (error) => ({ error }),
    );
    if (turn <= this.#answered || (reply.error && signal.aborted)) return;
    this.#answered = turn;
    this.error = reply.error?.message ?? "";
    if (reply.results) this.#show(text, lanes, reply.results);
    this.#tell(reply.results ? "tokens" : "error");
  }

  async #traces(text, lanes, pause) {
    const answers = await this.#tracer.traces(lanes, { text, allow_special: this.allowSpecial }, pause);
    const [bytes, traces] = [utf8(text), []];
    for (const answer of answers) {
      traces.push(new Trace(answer, bytes));
      if (text.length > LONG_TEXT) await pause();
    }
    return traces;
  }

  #show(text, lanes, traces) {
    if (text !== this.text) this.chosen = null;
    this.text = text;
    this.bytes = utf8(text);
    this.characters = [...text].length;
    lanes.forEach((lane, at) => {
      lane.take(traces[at] ?? null);
      lane.split(this.bytes.length);
    });
  }
}
