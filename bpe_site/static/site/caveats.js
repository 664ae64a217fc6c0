// What a page says against its own numbers, so that a download can say it too.

/**
 * The text of each `.caveat` that stands beside the node, or beside anything that holds it.
 * A list gives one caveat for each of its items.
 * @param {Element} node
 * @returns {string[]}
 */
export function caveatsFor(node) {
  const parent = node.parentElement;
  if (!parent) return [];
  const own = [...parent.querySelectorAll(":scope > p.caveat, :scope > ul.caveat > li")];
  const texts = own.map((caveat) => (caveat.textContent ?? "").replace(/\s+/g, " ").trim());
  return [...texts.filter(Boolean), ...caveatsFor(parent)];
}
