// The entry of /embed/compare/. Its body is marked `data-embedded`, so no request carries a cookie.
import { pageData } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { addressOf, comparisonInAddress, readAddress } from "./address.js";
import { mountBaselines } from "./baselines.js";
import { mountCurve } from "./curve.js";
import { mountLanes } from "./lanes.js";
import { legend } from "./legend.js";
import { mountReplay } from "./replay.js";
import { connectTextBox, mountTextFacts } from "./text-box.js";
import { mountViews } from "./views.js";
import { mountVocabularies } from "./vocabularies.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const { maxLanes, ...state } = pageData("comparison");
const { view, step } = readAddress();
const comparison = comparisonInAddress(state);

const viewOf = mountLanes(byId("lanes"), comparison);
byId("lanes-foot").append(legend(comparison));
mountTextFacts(byId("text-facts"), comparison);
connectTextBox(byId("text"), comparison);
comparison.watch(() => byId("full-page").setAttribute("href", addressOf(comparison)));

/** @type {Record<string, {label: string, mount: (panel: HTMLElement) => unknown}>} */
const views = {
  replay: {
    label: gettext("Replay"),
    mount: (panel) => mountReplay(panel, comparison, viewOf, { firstStep: step }),
  },
  curve: { label: gettext("Curve"), mount: (panel) => mountCurve(panel, comparison) },
  vocabularies: {
    label: gettext("Two vocabularies"),
    mount: (panel) => mountVocabularies(panel, comparison),
  },
  baselines: {
    label: gettext("Baselines"),
    mount: (panel) => mountBaselines(panel, comparison, maxLanes),
  },
};
// These two take more room than a slide has, so they are there only if the address asks.
for (const key of ["vocabularies", "baselines"]) if (key !== view) delete views[key];
mountViews(byId("workbench"), views)(view);
