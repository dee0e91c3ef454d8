// Play's dialog for pasting a board, which the server reads as verify does.

import { Latest, request, setup } from "./api.js";
import { byId } from "./dom.js";
import { fromServer, t } from "./language.js";
import { isAborted, messageOf, waitFor } from "./status.js";

/** @import { Position, Reading } from "./api.js" */

const dialog = byId("paste", HTMLDialogElement);
const text = byId("paste-text", HTMLTextAreaElement);
const message = byId("paste-message", HTMLElement);
const from = byId("paste-from", HTMLSelectElement);
const options = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("select")];

export class PasteDialog {
  #latest = new Latest();
  #accept;

  /** @param {(position: Position, note: string) => void} accept */
  constructor(accept) {
    this.#accept = accept;
    byId("paste-load", HTMLButtonElement).addEventListener("click", () => this.#read());
    byId("paste-cancel", HTMLButtonElement).addEventListener("click", () => this.close());
    dialog.addEventListener("cancel", () => this.close());
  }

  get isOpen() {
    return dialog.open;
  }

  /** The options are for one text only, so they start afresh. */
  open() {
    message.textContent = "";
    from.replaceChildren(from.options[0], ...setup.formats.map(([name, title]) => new Option(fromServer(title), name)));
    for (const option of options) option.value = "";
    dialog.showModal();
    text.select();
  }

  close() {
    this.#latest.abort();
    dialog.close();
  }

  /**
   * Reads text pasted onto the page. The dialog opens only if there is something to say.
   * @param {string} pasted
   */
  async load(pasted) {
    text.value = pasted;
    for (const option of options) option.value = "";
    await this.#read();
  }

  async #read() {
    const chosen = options.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value);
    const sent = { query: Object.fromEntries(chosen), body: text.value, signal: this.#latest.next() };
    try {
      /** @type {Reading} */
      const reading = await waitFor(request("read", sent));
      this.close();
      this.#accept(reading.position, noteOn(reading));
    } catch (error) {
      if (isAborted(error)) return;
      if (!dialog.open) this.open();
      message.textContent = withLabels(messageOf(error));
    }
  }
}

/**
 * Gives the verdict on all the boards of a text, since Play shows only one.
 * @param {Reading} reading
 */
function noteOn({ number, boards, invalid }) {
  if (boards === 1) return "";
  if (invalid === 0) return t("All {0} boards in the text are solutions. This is the first.", boards);
  return t("{0} of the {1} boards in the text {0|is|are} wrong. This is board {2}.", invalid, boards, number);
}

/**
 * The reader's messages name the command's flags. This puts the dialog's own labels in their place.
 * @param {string} error
 */
function withLabels(error) {
  return error.replace(/(?<![\w"-])--([a-z-]+)(?: ([a-z\d]+)\b(?!,))?/g, (whole, name, value) => {
    const option = options.find((one) => one.name === name);
    const label = option?.labels?.[0].firstElementChild?.textContent;
    if (!label) return whole;
    const choice = [...option.querySelectorAll("option")].find((one) => one.value === value);
    return choice ? t("“{0}: {1}”", label, choice.text) : `${t("“{0}”", label)}${value ? ` ${value}` : ""}`;
  });
}
