// The entry of the frame that `show_lanes` puts in a notebook.
import { pageData } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { mountSaved } from "./saved.js";

const KERNEL_WAIT_MS = 3000;
const state = pageData("comparison");
// Until a late answer comes, the other lanes do not wait for the kernel again.
let isOverdue = false;

/** @param {object} request */
async function askKernel(request) {
  if (!state.channel) {
    throw new Error(
      gettext(
        "Only Python can split this text in this lane. Give it to show_lanes, or install anywidget and run the cell again.",
      ),
    );
  }
  const silence = new Error(
    gettext(
      "Only Python can split this text in this lane, and its kernel is busy or has stopped. Run the cell again.",
    ),
  );
  // A host that sets its outputs apart from its own page gives no frameElement.
  const ask = window.frameElement && Reflect.get(parent, state.channel);
  if (!ask || isOverdue) throw silence;
  return new Promise((resolve, reject) => {
    const waiting = setTimeout(() => {
      isOverdue = true;
      reject(silence);
    }, KERNEL_WAIT_MS);
    ask(request).then((/** @type {object[]} */ results) => {
      clearTimeout(waiting);
      isOverdue = false;
      resolve(results);
    });
  });
}

mountSaved(state, askKernel);
new ResizeObserver(() => {
  const { height } = document.body.getBoundingClientRect();
  if (height) window.frameElement?.setAttribute("height", String(Math.ceil(height)));
}).observe(document.body);
