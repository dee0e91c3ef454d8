// Helpers for building the page. Strings always become text, never markup.

/** @typedef {Record<string, string | number>} Attributes */

// The templates are filled in first, since other modules look up their elements as they load.
for (const slot of document.querySelectorAll("[data-template]")) {
  slot.append(byId(slot.getAttribute("data-template") ?? "", HTMLTemplateElement).content.cloneNode(true));
}

/**
 * Finds an element of index.html and checks its type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  return within(document, `#${id}`, type);
}

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function within(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new TypeError(`${selector} is not a ${type.name}`);
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Grays a button out. Unlike a disabled one, it keeps the keyboard's focus.
 * @param {HTMLButtonElement} button
 * @param {boolean} usable
 */
export function setUsable(button, usable) {
  button.ariaDisabled = String(!usable);
}

/**
 * Offers the board sizes from 1 to most.
 * @param {HTMLSelectElement} select
 * @param {number} most
 * @param {number} chosen
 */
export function offerSizes(select, most, chosen) {
  const option = (/** @type {number} */ i) => new Option(`${i + 1} × ${i + 1}`, String(i + 1));
  if (select.length !== most) select.replaceChildren(...range(most).map(option));
  select.value = String(chosen);
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, i) => i);
}

const numbers = new Intl.NumberFormat("en-US");

/** @param {number} number */
export function digits(number) {
  return numbers.format(number);
}

/** A seed that is short enough to read out or to type. */
export function randomSeed() {
  return Math.floor(Math.random() * 1e6);
}
