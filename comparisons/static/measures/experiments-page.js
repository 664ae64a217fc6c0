// One form: each change is tried on the spot, and a teacher can train it in full and keep it.
import { post } from "../site/api.js";
import { el, fill } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { keepThroughReload, keptFromBefore } from "../site/reloading.js";
import { listed } from "./catalogue.js";
import { attempt, checklist, errorBox, field, menu } from "./controls.js";
import { exampleCorpora, trialView } from "./experiment.js";
import { VARIED } from "./family.js";

const SPLIT_RULES = ["gpt2", "cl100k", "o200k", "whitespace", "none"].map((id) => ({ id, name: id }));
const PERCENTAGES = { size: ["Percentages of the text", [5, 10, 25, 50, 100]], mix: ["Percentages of the second corpus", [0, 25, 50, 75, 100]] };

const container = document.getElementById("design");
const keeping = document.getElementById("keep");
const before = keptFromBefore();
const tryOut = trialView(document.getElementById("trial"), before?.text, true, mistake);
const [problem, particular] = [errorBox(), el("div", { class: "measure-controls" })];
const asked = new URLSearchParams(location.search).get("vary");
const design = { vary: Object.hasOwn(VARIED, asked) ? asked : "size", corpora: [], merges: 500, split: "gpt2", held_out: 10, ...before?.design };
let corpora = [];

const change = (values) => tryOut(Object.assign(design, values));

/** Why what the controls show cannot be trained, or "". To the API, no values means the usual ones. */
function mistake() {
  const wrong = container.querySelector("input:invalid");
  const limits = wrong && { label: wrong.labels[0].textContent, least: wrong.min, most: wrong.max };
  if (wrong?.max) return gettext("“%(label)s” must be a whole number from %(least)s to %(most)s.", limits);
  if (wrong) return gettext("“%(label)s” must be a whole number, %(least)s or more.", limits);
  if (design.values.length >= 2) return "";
  if (design.vary === "split") return gettext("Tick at least two split rules.");
  return design.vary in PERCENTAGES ? gettext("Give at least two percentages.") : "";
}

function numberField(label, name, limits) {
  const oninput = ({ target }) => (design[name] = target.valueAsNumber);
  return field(label, el("input", { type: "number", required: true, value: design[name], oninput, onchange: () => change({}), ...limits }));
}

function corpusControls() {
  const one = (label, at) => menu(label, corpora, design.corpora[at], (id) => change({ corpora: Object.assign([...design.corpora], { [at]: id }) }));
  if (design.vary === "corpus") return checklist("Corpora", corpora, design.corpora, (ids) => change({ corpora: ids }));
  return design.vary === "mix" ? [one("First corpus", 0), one("Second corpus", 1)] : one("Corpus", 0);
}

function valueControls() {
  if (design.vary === "split") return checklist("Split rules", SPLIT_RULES, design.values, (values) => change({ values }));
  const oninput = ({ target }) => (design.values = target.value.split(/[\s,;%]+/).filter(Boolean));
  return [
    design.vary in PERCENTAGES && field(PERCENTAGES[design.vary][0], el("input", { value: design.values.join(", "), oninput, onchange: () => change({}) })),
    menu("Split rule", SPLIT_RULES, design.split, (split) => change({ split })),
  ];
}

async function vary(what) {
  const examples = await exampleCorpora(what);
  design.vary = what;
  design.corpora = [...new Set([...design.corpora, ...examples])].slice(0, examples.length);
  design.values = what === "split" ? SPLIT_RULES.map(({ id }) => id) : (PERCENTAGES[what]?.[1] ?? []);
  await show();
}

async function show() {
  fill(particular, corpusControls(), valueControls());
  history.replaceState(null, "", `?vary=${design.vary}`);
  await tryOut(design);
}

keeping?.addEventListener("submit", (event) => {
  event.preventDefault();
  // The quick try says what the mistake is.
  if (mistake()) return tryOut(design).then(() => document.querySelector("#trial [role=alert]").scrollIntoView({ block: "nearest" }));
  attempt(problem, particular, async () => {
    const { id } = await post("/api/v1/experiments/", { ...design, ...Object.fromEntries(new FormData(keeping)) }, { once: true });
    location.assign(`/compare/experiments/${id}/`);
  });
});

const kinds = Object.entries(VARIED).map(([id, name]) => ({ id, name }));
const shared = [menu("What to vary", kinds, design.vary, vary), numberField("Merges", "merges", { min: 0 }), numberField("Held out (%)", "held_out", { min: 1, max: 50 })];
fill(container, el("div", { class: "measure-controls" }, shared), particular, problem);
attempt(problem, particular, async () => {
  corpora = (await listed("corpora")).filter((corpus) => corpus.state === "ready");
  design.corpora = design.corpora.filter((id) => corpora.some((corpus) => corpus.id === id));
  const isWhole = design.values && design.corpora.length === before.design.corpora.length;
  await (isWhole ? show() : vary(design.vary));
});
if (keeping && before?.name) keeping.elements.name.value = before.name;
keepThroughReload(() => ({ design, text: document.querySelector("#trial textarea").value, name: keeping?.elements.name.value }));
