/**
 * Marks a sentence for translation, as Django's function of this name does, and fills its places.
 * @param {string} sentence A literal, with places such as `%(name)s`.
 * @param {Record<string, string | number>} [values]
 */
export function gettext(sentence, values = {}) {
  return sentence.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}
