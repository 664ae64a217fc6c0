import { el } from "./dom.js";

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A quiet button that saves `makeBlob()` under a name made from `title`. */
export function downloadButton(title, extension, makeBlob) {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "download";
  const label = `Download ${extension.toUpperCase()}`;
  const onclick = async () => saveFile(`${stem}.${extension}`, await makeBlob());
  const attributes = {
    type: "button",
    class: "quiet small",
    "aria-label": `${label}: ${title}`,
    onclick,
  };
  return el("div", { class: "downloads" }, el("button", attributes, label));
}
