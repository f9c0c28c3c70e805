// Messages in this device's language, as docs/languages.md describes. The server puts each script's translations first.

export const language = document.documentElement.lang;
/** For dates and numbers: the language, in the browser's region if it has one for it. */
export const locale = navigator.languages.find((each) => new RegExp(`^${language}(-\\w+)*$`).test(each)) ?? language;

const PLACE = /(?:\[([^\][/]*)\/([^\][/]*)\])?\{(\w+)(?::(\w+))?\}/;
const plurals = document.documentElement.dataset.plurals;
/** For words that were translated with several forms: gives one of those. */
const inflections = new Map();

/** A message with its places filled. If a value is a node from h(), the result is a list of children. */
export function tr(id, values = {}) {
  return render(self.translations?.[id]?.[0] ?? id.split("|").pop(), values);
}

/** A message whose wording depends on a number, which is its place {count}. */
export function trn(id, plural, count, values = {}) {
  const size = Math.abs(count);
  const translation = self.translations?.[id]?.[plurals[size < 100 ? size : 100 + (size % 100)]];
  return render(translation ?? (count === 1 ? id.split("|").pop() : plural), { count, ...values });
}

/** Strings joined as in "Ana, Ben and Cleo"; `style` may be "or". */
export function listed(words, style = "and") {
  const format = new Intl.ListFormat(language === "en" ? "en-GB" : language, { type: style === "or" ? "disjunction" : "conjunction" });
  const text = format.format(words);
  if (words.length > 1) inflections.set(text, (form) => format.format(words.map((word) => inflected(word, form))));
  return text;
}

export function capitalized(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function inflected(words, form) {
  return (form && inflections.get(words)?.(form)) || words;
}

function render(wording, values) {
  if (typeof wording === "string") return fill(wording, values);
  const text = fill(wording[""], values);
  inflections.set(text, (form) => fill(wording[form] ?? wording[""], values));
  return text;
}

function fill(wording, values) {
  const pieces = wording.split(PLACE);
  const parts = [pieces.shift()];
  while (pieces.length) {
    const [before, beforeVowel, name, form, after] = pieces.splice(0, 5);
    let value = values[name.toLowerCase()] ?? "";
    value = typeof value === "number" ? value.toLocaleString(locale) : inflected(value, form);
    if (typeof value === "string" && name !== name.toLowerCase()) value = capitalized(value);
    parts.push((/^[aeiou]/i.test(wordsOf(value).normalize("NFD")) ? beforeVowel : before) ?? "", value, after);
  }
  return parts.every((part) => typeof part === "string") ? parts.join("") : parts;
}

function wordsOf(value) {
  return typeof value === "string" ? value : (value.text ?? [value.children ?? [], Array.isArray(value) ? value : []].flat().map(wordsOf).join(""));
}
