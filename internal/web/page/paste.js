// Play's dialog for pasting a board, which the server reads as verify does.

import { isAborted, messageOf } from "./alert.js";
import { Latest, request } from "./api.js";
import { byId, digits } from "./dom.js";

/** @import { Position, Reading } from "./api.js" */

const dialog = byId("paste", HTMLDialogElement);
const text = byId("paste-text", HTMLTextAreaElement);
const message = byId("paste-message", HTMLElement);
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

  open() {
    message.textContent = "";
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
    const query = Object.fromEntries(options.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value));
    try {
      /** @type {Reading} */
      const { position, boards } = await request("read", { query, body: text.value, signal: this.#latest.next() });
      this.close();
      this.#accept(position, boards > 1 ? `This is the first of ${digits(boards)} boards in the text.` : "");
    } catch (error) {
      if (isAborted(error)) return;
      if (!dialog.open) this.open();
      message.textContent = messageOf(error);
    }
  }
}
