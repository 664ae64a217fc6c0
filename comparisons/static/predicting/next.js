// Type, see the likeliest next tokens, and tap one or let the model write.
import { el, fill } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { Asker } from "./asking.js";
import { likelyRows } from "./bars.js";
import { TextBox } from "./controls.js";
import { Surprises, surpriseLegend } from "./surprise.js";

/** @typedef {import("./asking.js").Ask} Ask */
/** @typedef {import("./bars.js").LikelyToken} LikelyToken */
/** @typedef {{text: string, ids?: number[]}} Prompt Tapped and written tokens keep their ids. */

const TOP = 8;
const WRITTEN = 60;
const LONGEST = 4000;
// It starts slowly enough to follow each draw, and then gathers pace.
const FIRST_STEP_MS = 500;
const FASTEST_STEP_MS = 110;
const QUICKENING = 0.85;

/**
 * @param {HTMLElement} container
 * @param {{models: import("./asking.js").Model[], text?: string, onChange?: (state: {text: string}) => void}} options
 */
export async function mountNext(container, { models, text = "", onChange }) {
  /** @type {Prompt} */
  let prompt = { text };
  /** @type {Prompt[]} */
  let earlier = [];
  let isWriting = false;

  const box = new TextBox(gettext("Start a text"), text, LONGEST, () => {
    startOver();
    asker.soon(predict);
  });
  const write = el("button", { type: "button", class: "primary", onclick: writeOrStop });
  const undo = el("button", { type: "button", onclick: takeBack }, gettext("Undo"));
  const hint = el("p", { class: "muted small" });
  const announcer = el("p", { class: "visually-hidden", role: "status" });
  const [surprises, legend] = [new Surprises(), el("div")];
  const bars = el("ol", {
    class: "predict-bars",
    "aria-label": gettext("The likeliest next tokens"),
  });
  const barsTitle = el("p", { class: "predict-title" });
  const results = el(
    "div",
    { class: "predict-halves" },
    el("div", {}, barsTitle, bars),
    el(
      "div",
      {},
      el("p", { class: "predict-title" }, gettext("How surprising was each token?")),
      legend,
      surprises.node,
    ),
  );
  const asker = new Asker(models, results);

  function showControls() {
    const isGpt2 = asker.model.kind === "gpt2";
    write.hidden = isGpt2;
    write.textContent = isWriting ? gettext("Stop") : gettext("Let it write");
    barsTitle.textContent = isWriting
      ? gettext("It rolls dice that favour likely tokens.")
      : gettext("What comes next? Tap a token to add it.");
    undo.setAttribute("aria-disabled", !earlier.length);
    hint.textContent = isGpt2
      ? gettext(
          "GPT-2 learned from the open web, where anything gets said, so here it does not write by itself.",
        )
      : "";
    if (!prompt.ids && /\S $/.test(prompt.text))
      hint.textContent = gettext(
        "Your text ends in a space. Delete it, and see whether the guesses change.",
      );
  }

  function startOver() {
    [prompt, earlier, isWriting] = [{ text: box.text }, [], false];
    showControls();
  }

  /** @param {Ask} ask @returns {Promise<import("./surprise.js").Prediction>} */
  const forecast = (ask) =>
    ask("predict", { ...(prompt.ids ? { ids: prompt.ids } : prompt), top: TOP });

  /** @param {Ask} ask */
  async function predict(ask) {
    const answer = await forecast(ask);
    if (prompt.ids) box.text = prompt.text = answer.text;
    const shown = prompt;
    const onPick = (/** @type {LikelyToken} */ token) => {
      if (prompt !== shown || isWriting) return; // these bars were for another text
      earlier.push(prompt);
      go({ text: prompt.text, ids: [...answer.tokens, token].map(({ id }) => id) });
    };
    const hadFocus = bars.contains(document.activeElement);
    fill(bars, likelyRows(answer.next, answer.marks, { onPick }));
    if (hadFocus) bars.querySelector("button").focus({ preventScroll: true });
    surprises.show(answer);
    fill(legend, surpriseLegend(answer.marks));
    onChange?.({ text: prompt.text });
  }

  /** @param {Prompt} to */
  function go(to) {
    [prompt, isWriting] = [to, false];
    showControls();
    return asker.now(predict);
  }

  function takeBack() {
    const before = earlier.pop();
    if (!before) return;
    box.text = before.text;
    go(before);
  }

  function writeOrStop() {
    if (isWriting) go(prompt);
    else asker.now(writeOn);
  }

  /** @param {Ask} ask */
  async function writeOn(ask) {
    const { tokens, marks } = await forecast(ask);
    const [start, ids] = [prompt, tokens.map(({ id }) => id)];
    const written = await ask("generate", { ids, tokens: WRITTEN, bars: TOP });
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    earlier.push(start);
    isWriting = true;
    showControls();
    asker.markFresh();
    let pause = FIRST_STEP_MS;
    for (const step of written.steps) {
      tokens.push(step.token);
      // Half of a character waits for its other half.
      box.text = start.text + step.text.replace(/\ufffd+$/, "");
      prompt = { text: box.text, ids: tokens.map(({ id }) => id) };
      if (!isStill) fill(bars, likelyRows(step.next, marks, { lit: step.token }));
      surprises.draw(tokens, marks);
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (!isWriting) return;
      pause = Math.max(pause * QUICKENING, FASTEST_STEP_MS);
    }
    announcer.textContent = gettext("The model wrote: %(text)s", { text: written.text });
    go(prompt);
  }

  const modelSwitch = asker.modelSwitch(() => {
    startOver();
    go(prompt);
  });
  box.head.append(el("div", { class: "actions push" }, undo, write));
  fill(
    container,
    el(
      "div",
      { class: "predict predict-next" },
      modelSwitch,
      box.node,
      hint,
      asker.notice,
      results,
      announcer,
    ),
  );
  await go(prompt);
}
