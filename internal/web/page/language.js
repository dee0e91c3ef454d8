// The page in English or Simplified Chinese. The English text is the key of its translation.

import { digits } from "./dom.js";
import { remember, remembered } from "./storage.js";
import pageTexts from "./zh.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
let chinese = /^zh/i.test(remembered("language") ?? preferred);

/** @type {(() => void)[]} each writes one fixed text of the document in the current language */
const fixedTexts = [];

/**
 * Translates a text and fills it in. {0} is the first value, and {0|queen|queens} is the word that agrees with it.
 * A test finds the texts to translate by reading the calls, so the first argument must be a literal string.
 * @param {string} english
 * @param {...(string | number)} values
 */
export function t(english, ...values) {
  const text = (chinese && pageTexts[english]) || english;
  return text.replace(/\{(\d)(?:\|(.*?)\|(.*?))?\}/g, (_, place, one, many) => {
    const value = values[place];
    if (one !== undefined) return value === 1 ? one : many;
    return typeof value === "number" ? digits(value) : value;
  });
}

/** @type {Record<string, string>} the Chinese of the server's fixed texts, such as the names of algorithms */
let serverTexts = {};

/** @param {Record<string, string>} texts */
export function setServerTexts(texts) {
  serverTexts = texts;
}

/**
 * Translates a fixed text of the server. Its other messages come in the language that a request asks for.
 * @param {string} english
 */
export function fromServer(english) {
  return chinese && Object.hasOwn(serverTexts, english) ? serverTexts[english] : english;
}

/** The part of a request's query that asks for the current language. */
export function languageQuery() {
  return chinese ? { lang: "zh" } : undefined;
}

/**
 * Joins items with commas and "and". Like the rest of the Chinese text, 和 keeps a space from letters and digits.
 * @param {string[]} items
 */
export function listed(items) {
  return new Intl.ListFormat(document.documentElement.lang).format(items).replace(/\b(?=和)|(?<=和)\b/g, " ");
}

/**
 * Joins sentences, of which some may be empty. Chinese puts no space between them.
 * @param {...string} parts
 */
export function sentences(...parts) {
  return parts.filter((part) => part !== "").join(chinese ? "" : " ");
}

/** Translates the text of index.html. It must run once, before any view writes a text of its own. */
export function translateDocument() {
  for (const element of document.body.querySelectorAll("*")) {
    for (const node of [...element.childNodes, ...element.attributes]) {
      const isText = node instanceof Text || ["aria-label", "label", "placeholder", "title"].includes(node.nodeName);
      const english = node.nodeValue?.trim().replace(/\s+/g, " ") ?? "";
      if (isText && Object.hasOwn(pageTexts, english)) fixedTexts.push(() => (node.nodeValue = t(english)));
    }
  }
  showLanguage();
}

export function switchLanguage() {
  chinese = !chinese;
  remember("language", chinese ? "zh" : "en");
  showLanguage();
}

function showLanguage() {
  document.documentElement.lang = chinese ? "zh-CN" : "en";
  for (const write of fixedTexts) write();
}
