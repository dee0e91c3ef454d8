// Shows the view that the address names.

import { readAddress } from "./address.js";
import { request, stopRequests } from "./api.js";
import { BrowseView } from "./browse.js";
import { byId } from "./dom.js";
import { setServerTexts, switchLanguage, t, translateDocument } from "./language.js";
import { LearnView } from "./learn.js";
import { PlayView } from "./play.js";
import { RaceView } from "./race.js";
import { clearAlert, fail, Failure, isAborted, messageOf, setState, showAlert } from "./status.js";
import { remember, remembered } from "./storage.js";

/** @import { Setup } from "./api.js" */

/**
 * @typedef {object} View
 * @property {(params: URLSearchParams) => Promise<void>} open throws a Failure if a request gets no answer,
 *   and any other error if params make no sense
 * @property {() => void} close stops the view's playback and requests
 */

/** @type {Map<string, View>} empty until the server has said what there is to choose from */
const views = new Map();

async function createViews() {
  /** @type {Setup} */
  const setup = await request("setup");
  if (views.size > 0) return; // another call was quicker
  setServerTexts(setup.chinese);
  views.set("learn", new LearnView(setup)).set("race", new RaceView(setup));
  views.set("browse", new BrowseView(setup)).set("play", new PlayView(setup));
}

async function followAddress() {
  clearAlert();
  setState("loading");
  if (views.size === 0) await createViews();
  const { view: asked, params } = readAddress();
  const [name, view] = [...views].find(([known]) => known === asked) ?? [...views][0];
  for (const [other, otherView] of views) {
    otherView.close();
    byId(other, HTMLElement).hidden = other !== name;
    byId(`${other}-link`, HTMLElement).ariaCurrent = other === name ? "page" : null;
  }
  document.title = `${byId(name, HTMLElement).ariaLabel} · ${t("N-Queens")}`;
  try {
    if (name !== asked) throw new Error(t("there is no view “{0}”", asked));
    await view.open(params);
  } catch (error) {
    if (isAborted(error) || error instanceof Failure) throw error;
    await view.open(new URLSearchParams());
    showAlert(t("That link could not be followed: {0}", messageOf(error)));
  }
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
for (const slot of document.querySelectorAll("[data-template]")) {
  slot.append(byId(slot.getAttribute("data-template") ?? "", HTMLTemplateElement).content.cloneNode(true));
}
translateDocument();
setUpTheme();
window.addEventListener("hashchange", refresh);
byId("alert-retry", HTMLButtonElement).addEventListener("click", refresh);
byId("busy-stop", HTMLButtonElement).addEventListener("click", stopRequests);
byId("language", HTMLButtonElement).addEventListener("click", () => {
  switchLanguage();
  refresh();
});
refresh();
