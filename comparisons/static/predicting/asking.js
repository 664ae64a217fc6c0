// A widget's line to its model: which one, one request at a time, and what to do when refused.
import { ApiError, post } from "../site/api.js";
import { el, fill } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { switches } from "./controls.js";

/** @typedef {{id: string, name: string, kind: string, tokenizer: string, order: number?}} Model */
/** @typedef {(action: string, data: object) => Promise<any>} Ask */
/** @typedef {(ask: Ask) => Promise<void>} Task */

const PAUSE_MS = 150;
const GPT2_PAUSE_MS = 600;
const OVERTAKEN = Symbol("overtaken");

export class Asker {
  /** The place for a refusal. */
  notice = el("div", { role: "status" });
  #turn = 0;
  #timer = 0;
  #line = Promise.resolve();
  #results;

  /** @param {Model[]} models @param {HTMLElement} results Marked while it is out of date. */
  constructor(models, results) {
    this.models = models;
    this.model = models[0];
    this.#results = results;
  }

  /** A switch between the models, if there is more than one. @param {() => void} onChoose */
  modelSwitch(onChoose) {
    const names = Object.fromEntries(this.models.map(({ name }, at) => [at, name]));
    const choose = (/** @type {string} */ at) => {
      this.model = this.models[Number(at)];
      onChoose();
    };
    return this.models.length > 1 && switches(gettext("Model"), names, "0", choose);
  }

  /**
   * Runs the task once the request under way has ended. A newer task ends it at its next `ask`.
   * @param {Task} task
   */
  now(task) {
    const turn = this.#nextTurn();
    const url = `/api/v1/language-models/${this.model.id}`;
    /** @type {Ask} */
    const ask = async (action, data) => {
      const answer = await post(`${url}/${action}/`, data);
      if (turn !== this.#turn) throw OVERTAKEN;
      return answer;
    };
    this.#line = this.#line.then(async () => {
      if (turn !== this.#turn) return;
      const error = await task(ask).catch((thrown) => thrown);
      if (turn === this.#turn) this.#settle(task, error);
    });
    return this.#line;
  }

  /** For typing: `now`, after a pause. @param {Task} task */
  soon(task) {
    this.#nextTurn();
    const pause = this.model.kind === "gpt2" ? GPT2_PAUSE_MS : PAUSE_MS;
    this.#timer = setTimeout(() => this.now(task), pause);
  }

  /** For a task that shows its results before it ends. */
  markFresh() {
    this.#results.removeAttribute("aria-busy");
    this.#results.classList.remove("predict-stale");
    fill(this.notice);
  }

  #nextTurn() {
    clearTimeout(this.#timer);
    this.#results.setAttribute("aria-busy", "true");
    return ++this.#turn;
  }

  /** @param {Task} task @param {any} error */
  #settle(task, error) {
    this.markFresh();
    if (!error) return;
    this.#results.classList.add("predict-stale");
    if (!(error instanceof ApiError)) console.error(error);
    const gone = gettext(
      "This is no longer there. It may have been deleted or trained again, so reload the page.",
    );
    const message = error.status === 404 ? gone : error.message;
    // What was refused for its content would only be refused again.
    const again =
      error.status !== 400 &&
      el(
        "button",
        { type: "button", class: "small", onclick: () => this.now(task) },
        gettext("Try again"),
      );
    fill(this.notice, el("p", { class: "notice warning row" }, el("span", {}, message), again));
  }
}
