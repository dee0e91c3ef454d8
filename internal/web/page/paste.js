// Play's dialog for pasting a board or a program's output, which the server reads as verify does.

import { Latest, request, setup, stopRequests } from "./api.js";
import { byId } from "./dom.js";
import { clearGrading, hasGrading, onOpenSample, showGrading } from "./grading.js";
import { fromServer, t } from "./language.js";
import { isAborted, messageOf, Stopped, waitFor } from "./status.js";

/** @import { Position, Reading } from "./api.js" */

const dialog = byId("paste", HTMLDialogElement);
const text = byId("paste-text", HTMLTextAreaElement);
const message = byId("paste-message", HTMLElement);
const from = byId("paste-from", HTMLSelectElement);
const options = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("select")];

// Only the part after # matters, so a link to any copy of the page opens here.
const link = /^\s*\S*(#(?:learn|race|browse|play)(?:\?\S*)?)\s*$/i;

export class PasteDialog {
  #latest = new Latest();
  #accept;

  /** @param {(position: Position, source: "text" | "output") => void} accept */
  constructor(accept) {
    this.#accept = accept;
    onOpenSample((position) => {
      this.close();
      accept(position, "output");
    });
    byId("paste-stop", HTMLButtonElement).addEventListener("click", stopRequests);
    dialog.addEventListener("input", () => this.#forget());
    byId("paste-load", HTMLButtonElement).addEventListener("click", () => this.#read());
    byId("paste-cancel", HTMLButtonElement).addEventListener("click", () => this.close());
    dialog.addEventListener("cancel", () => this.close());
  }

  get isOpen() {
    return dialog.open;
  }

  /** The options are for one text only, so they start afresh unless its verdict is still there. */
  open() {
    if (!hasGrading()) this.#forget();
    const chosen = options.map(({ value }) => (hasGrading() ? value : ""));
    from.replaceChildren(from.options[0], ...setup.formats.map(([name, title]) => new Option(fromServer(title), name)));
    options.forEach((option, i) => (option.value = chosen[i]));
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

  /** A verdict must not stay beside a text or an option that it is not about. */
  #forget() {
    this.#latest.abort();
    message.textContent = "";
    clearGrading();
  }

  async #read() {
    this.#forget();
    const [, address] = link.exec(text.value) ?? [];
    if (address) {
      this.close();
      location.hash = address;
      return;
    }
    const chosen = options.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value);
    const query = { ...Object.fromEntries(chosen), open: byId("play-n", HTMLSelectElement).value };
    try {
      /** @type {Reading} */
      const reading = await waitFor(request("read", { query, body: text.value, signal: this.#latest.next() }));
      if (reading.grading) {
        if (!dialog.open) this.open();
        showGrading(reading.grading);
      } else {
        this.close();
        this.#accept(reading.position, "text");
      }
    } catch (error) {
      if (isAborted(error)) return;
      if (!dialog.open) this.open();
      message.className = error instanceof Stopped ? "" : "bad";
      message.textContent = withLabels(messageOf(error));
      message.scrollIntoView({ block: "nearest" });
    }
  }
}

/**
 * The reader's messages name the command's flags. This puts the dialog's own labels in their place.
 * @param {string} error
 */
function withLabels(error) {
  const flags = error.replace(/--(all|count)\b/g, "--task $1");
  return flags.replace(/(?<![\w"-])--([a-z-]+)(?: ([a-z\d]+)\b(?!,))?/g, (whole, name, value) => {
    const option = options.find((one) => one.name === name);
    const label = option?.labels?.[0].firstElementChild?.textContent;
    if (!label) return whole;
    const choice = [...option.querySelectorAll("option")].find((one) => one.value === value);
    return choice ? t("“{0}: {1}”", label, choice.text) : `${t("“{0}”", label)}${value ? ` ${value}` : ""}`;
  });
}
