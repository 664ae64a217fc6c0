// A family of tokenizers trained on the spot. Nothing is stored, so it needs no account.
import { newestOnly, post } from "../site/api.js";
import { el, fill } from "../site/dom.js";
import { counted, number } from "../site/numbers.js";
import { throttled } from "../site/throttle.js";
import { drawTokens } from "../tokens/stream.js";
import { starters } from "./catalogue.js";
import { attempt, errorBox, field } from "./controls.js";
import { familyView, SENTENCE } from "./family.js";

const TRIAL_MERGES = 2000;
const EXAMPLES = { corpus: ["stories-en", "stories-de", "python"], mix: ["stories-en", "stories-de"] };

export const exampleCorpora = async (vary) => (await starters("corpora", EXAMPLES[vary] ?? ["stories-en"])).map((corpus) => corpus.id);

function laneOf(label, text, tokens) {
  const stream = el("div", { class: "no-ids" });
  drawTokens(stream, text, tokens);
  const name = el("p", { class: "measure-name" }, label, " ", el("span", { class: "muted small" }, counted(tokens.length, "token")));
  return el("div", { class: "measure-lane" }, name, stream);
}

/** Gives `tryOut(design)`, where `design` is what `experiments/try/` takes. `mistake()` may give a reason not to. */
export function trialView(container, text = SENTENCE, scores = true, mistake = () => "") {
  const [problem, note, lanes, numbers] = [errorBox(), el("p", { class: "caveat notice" }), el("div", { class: "card" }), el("div", { hidden: !scores })];
  const box = el("textarea", { rows: 1, maxlength: 2000, dir: "auto", spellcheck: "false", oninput: throttled(() => tryOut(design), 150) }, text);
  const results = el("div", { hidden: true }, note, lanes, numbers);
  const showFamily = familyView(numbers);
  const ask = newestOnly((body) => post("/api/v1/experiments/try/", body));
  let design, shown;
  fill(container, field("Text for each one to split", box), problem, results);

  function tryOut(next) {
    design = next;
    return attempt(problem, results, async () => {
      if (mistake()) throw new Error(mistake());
      const [typed, isCapped] = [box.value.toWellFormed(), design.merges > TRIAL_MERGES];
      const { tokens, ...family } = await ask({ ...design, merges: isCapped ? TRIAL_MERGES : design.merges, text: typed });
      if (mistake()) throw new Error(mistake()); // made while the answer was on its way
      const limits = [!family.is_whole && "uses only the start of a long corpus", isCapped && `stops at ${number(TRIAL_MERGES)} merges`].filter(Boolean);
      note.textContent = limits.length ? `This quick try ${limits.join(", and ")}.` : "";
      results.hidden = false;
      fill(lanes, family.members.map(({ label }, at) => laneOf(label, typed, tokens[at])));
      if (shown !== (shown = JSON.stringify(family))) showFamily(family);
    });
  }
  return tryOut;
}

/** Other options, such as `values` or `split`, go to the API. `scores: false` leaves only the tokens. */
export async function mountExperiment(container, { vary = "size", corpora = [], merges = 500, text, scores = true, ...settings } = {}) {
  const tryOut = trialView(container, text, scores);
  await tryOut({ vary, corpora: corpora.length ? corpora : await exampleCorpora(vary), merges, ...settings });
}
