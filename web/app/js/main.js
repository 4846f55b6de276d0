// Starts the app: the top bar, and the page that the address names.

import { catalogue, loadCatalogue, pause, Unreachable } from "./api.js";
import { button, describeError, isTyping } from "./controls.js";
import { openHelp } from "./dialogs/help.js";
import { openNewGame } from "./dialogs/newgame.js";
import { acceptRecords, chooseFile, openRecord } from "./dialogs/open.js";
import { openSettings } from "./dialogs/preferences.js";
import { html, part, refill } from "./dom.js";
import { resumeComments } from "./game/comment.js";
import { loadMessages, t } from "./i18n.js";
import { endStaleNotice } from "./notices.js";
import { pages } from "./pages/pages.js";
import { applySettings } from "./settings.js";
import { drawBar, markLink } from "./topbar.js";

let leaving = new AbortController();
let currentGame = "";

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, name = "", ...parts] = location.hash.split("/");
  const key = Object.hasOwn(pages, name) ? name : "play";
  document.querySelector("dialog")?.close();
  endStaleNotice();
  document.title = pages[key].listed ? `${t(`page.${key}`)} · Kishi` : "Kishi";
  let page;
  try {
    page = await pages[key].open(key === name ? parts : [], signal);
  } catch (error) {
    page = html(
      "div",
      { class: "document" },
      html("div", { class: "trouble", role: "alert" }, ...describeError(error)),
    );
    if (error instanceof Unreachable) {
      pause(1000, signal).then(() => (signal.aborted ? undefined : route()));
    }
  }
  if (!signal.aborted) {
    scrollTo(0, 0);
    refill(part("page"), page);
    requestAnimationFrame(() => setTimeout(() => performance.mark("shown"))); // for the benchmark
    currentGame = page.dataset.game ?? currentGame;
    markLink(page.dataset.game ? `#/play/${page.dataset.game}` : `#/${key}`);
  }
}

applySettings();
await Promise.all([loadMessages(), loadCatalogue()]);
drawBar(
  button("help", openHelp, { icon: "help", bare: true }),
  button("settings", openSettings, { icon: "settings", bare: true }),
  button("open", openRecord, { icon: "open" }),
  button("new", () => openNewGame({ game: currentGame || catalogue.games[0].name }), { icon: "plus", primary: true }),
);
acceptRecords();
resumeComments();
document.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "o") {
    event.preventDefault();
    chooseFile();
  } else if (event.key === "?" && !isTyping(event)) {
    openHelp();
  }
});
addEventListener("hashchange", route);
route();
