// Shows the view that the address names.

import { readAddress } from "./address.js";
import { Latest, loadSetup, setup, stopRequests } from "./api.js";
import { openBrowse } from "./browse.js";
import { byId } from "./dom.js";
import { switchLanguage, t, translateDocument } from "./language.js";
import { openLearn } from "./learn.js";
import { openPlay } from "./play.js";
import { openRace } from "./race.js";
import { clearAlert, fail, Failure, isAborted, isWaiting, messageOf, setState, showAlert } from "./status.js";
import { remember, remembered } from "./storage.js";

/**
 * Opens a view, which stops its playback and its requests when the signal ends the visit. It throws a
 * Failure if a request gets no answer, and any other error if params make no sense.
 * @typedef {(params: URLSearchParams, visit: AbortSignal) => Promise<void>} OpenView
 */

/** @type {Record<string, OpenView>} */
const views = { learn: openLearn, race: openRace, browse: openBrowse, play: openPlay };
const visits = new Latest();

async function followAddress() {
  clearAlert();
  setState("loading");
  if (!setup) await loadSetup();
  const { view: asked, params } = readAddress();
  const name = Object.hasOwn(views, asked) ? asked : "learn";
  for (const other of Object.keys(views)) {
    byId(other, HTMLElement).hidden = other !== name;
    byId(`${other}-link`, HTMLElement).ariaCurrent = other === name ? "page" : null;
  }
  document.title = `${byId(name, HTMLElement).ariaLabel} · ${t("N-Queens")}`;
  try {
    if (name !== asked) throw new Error(t("there is no view “{0}”", asked));
    await views[name](params, visits.next());
  } catch (error) {
    if (isAborted(error) || error instanceof Failure) throw error;
    await openWithoutMistake(views[name], params);
    showAlert(t("That link could not be followed: {0}", messageOf(error)));
  }
}

/**
 * Opens a view without the one parameter that makes no sense, or else afresh. The size is the last to be given up.
 * @param {OpenView} open
 * @param {URLSearchParams} params
 */
async function openWithoutMistake(open, params) {
  for (const dropped of new Set([...params.keys()].filter((name) => name !== "n").reverse()).add("n")) {
    try {
      return await open(new URLSearchParams([...params].filter(([name]) => name !== dropped)), visits.next());
    } catch (error) {
      if (isAborted(error) || error instanceof Failure) throw error;
    }
  }
  return open(new URLSearchParams(), visits.next());
}

/** The theme follows the system until the button overrules it, and is then remembered. */
function setUpTheme() {
  const button = byId("theme", HTMLButtonElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showState = () => (button.ariaPressed = String(isDark()));
  dataset.theme = remembered("theme") ?? "";
  button.addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    remember("theme", dataset.theme);
    showState();
  });
  system.addEventListener("change", showState);
  showState();
}

function refresh() {
  followAddress().catch(fail);
}

byId("no-script", HTMLElement).remove();
translateDocument();
setUpTheme();
window.addEventListener("hashchange", refresh);
byId("alert-retry", HTMLButtonElement).addEventListener("click", refresh);
byId("busy-stop", HTMLButtonElement).addEventListener("click", stopRequests);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !setup) return;
  if (isWaiting()) event.preventDefault(); // This Escape stops the work, and only the next closes a dialog.
  stopRequests();
});
byId("language", HTMLButtonElement).addEventListener("click", () => {
  switchLanguage();
  refresh();
});
refresh();
