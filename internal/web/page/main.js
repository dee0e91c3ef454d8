// Shows the view that the address names.

import { readAddress } from "./address.js";
import { clearAlert, isAborted, messageOf, showAlert } from "./alert.js";
import { request } from "./api.js";
import { BrowseView } from "./browse.js";
import { byId } from "./dom.js";
import { LearnView } from "./learn.js";
import { PlayView } from "./play.js";
import { RaceView } from "./race.js";

/** @import { Setup } from "./api.js" */

/**
 * @typedef {object} View
 * @property {(params: URLSearchParams) => Promise<void>} open fails if params make no sense
 * @property {() => void} close stops the view's playback and requests
 */

/** @param {Map<string, View>} views */
async function follow(views) {
  const { view: asked, params } = readAddress();
  const [name, view] = [...views].find(([known]) => known === asked) ?? [...views][0];
  clearAlert();
  for (const [other, otherView] of views) {
    otherView.close();
    byId(other, HTMLElement).hidden = other !== name;
    byId(`${other}-link`, HTMLElement).ariaCurrent = other === name ? "page" : null;
  }
  document.title = `${byId(name, HTMLElement).ariaLabel} · N-Queens`;
  try {
    if (name !== asked) throw new Error(`there is no view "${asked}"`);
    await view.open(params);
  } catch (error) {
    if (isAborted(error)) return;
    await view.open(new URLSearchParams());
    showAlert(`That link could not be followed: ${messageOf(error)}`);
  }
}

/** The theme follows the system until the button overrules it, and is then remembered. */
function setUpTheme() {
  const button = byId("theme", HTMLButtonElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showState = () => (button.ariaPressed = String(isDark()));
  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // Storage is switched off, so the choice lasts only as long as the page.
    }
  };
  withStorage((storage) => (dataset.theme = storage.getItem("theme") ?? ""));
  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    dataset.theme = theme;
    withStorage((storage) => storage.setItem("theme", theme));
    showState();
  });
  system.addEventListener("change", showState);
  showState();
}

async function start() {
  setUpTheme();
  /** @type {Setup} */
  const setup = await request("setup");
  const views = new Map(Object.entries({
    learn: new LearnView(setup),
    race: new RaceView(setup),
    browse: new BrowseView(setup),
    play: new PlayView(setup),
  }));
  window.addEventListener("hashchange", () => follow(views).catch(showAlert));
  await follow(views);
}

start().catch(showAlert);
