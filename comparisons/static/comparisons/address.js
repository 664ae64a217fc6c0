// A comparison as the address of the compare page.
import { throttled } from "../site/throttle.js";
import { Comparison } from "./comparison.js";

// Web servers refuse long addresses. What follows the # is never sent to them.
const LONGEST_QUERY = 1800;
// Safari throws after 100 changes of address in 30 seconds.
const REWRITE_GAP_MS = 350;

function laneValue({ id, baseline, merges }) {
  const option = baseline ?? merges;
  return option === null ? id : `${id}:${option}`;
}

export function addressOf(comparison, { view = null, step = 0 } = {}) {
  const { lanes, chosen, allowSpecial, typed } = comparison;
  const query = lanes.map((lane) => `t=${laneValue(lane)}`);
  if (allowSpecial) query.push("special=1");
  if (chosen)
    query.push(
      `token=${[lanes.indexOf(chosen.lane), chosen.leaf, ...(chosen.cut === null ? [] : [chosen.cut])].join(".")}`,
    );
  if (view) query.push(`view=${view}`);
  if (view === "replay") query.push(`step=${step}`);
  const text = String(new URLSearchParams({ text: typed }));
  return `/compare/?${query.join("&")}${text.length > LONGEST_QUERY ? "&text=#" : "&"}${text}`;
}

/** Makes a link to other lanes carry the comparison's text. */
export function carryText(link, comparison) {
  if (!link) return;
  const lanes = new URL(link.href).searchParams.getAll("t").map((id) => ({ id, merges: null }));
  comparison.watch(() => (link.href = addressOf({ lanes, typed: comparison.typed })));
}

/** The parts of the address that the server does not act on. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const [, lane, leaf, cut] = query.get("token")?.match(/^(\d+)\.(\d+)(?:\.(\d+))?$/) ?? [];
  return {
    longText: new URLSearchParams(location.hash.slice(1)).get("text"),
    token: lane ? { lane: Number(lane), leaf: Number(leaf), cut: cut ? Number(cut) : null } : null,
    view: query.get("view"),
    step: parseInt(query.get("step")) || 0,
  };
}

/** The page's comparison, with the long text and the chosen token that only the address holds. */
export function comparisonInAddress(state) {
  const { longText, token } = readAddress();
  const untraced = () => state.lanes.map((lane) => ({ ...lane, trace: null }));
  const comparison = new Comparison(
    longText === null ? state : { ...state, text: longText, lanes: untraced() },
  );
  if (comparison.lanes[token?.lane])
    comparison.choose({ ...token, lane: comparison.lanes[token.lane] });
  return comparison;
}

/** Returns a function that brings the address bar up to date with `address()`. */
export function addressKeeper(address) {
  return throttled(() => history.replaceState(null, "", address()), REWRITE_GAP_MS);
}
