// The tabs beside the board, and which of them is open.

import { html } from "../dom.js";
import { t } from "../i18n.js";
import { layoutEvents, movesAreATab } from "../layout.js";
import { panels } from "../panels/panels.js";
import { mistakeCard } from "../review/card.js";

/** @typedef {import("./screen.js").GameScreen} GameScreen */

/**
 * Returns the tab that suits a game as it stands.
 * @param {GameScreen} screen
 */
function usualTab({ live, nodeView }) {
  if (!live && nodeView.review.total > 0) {
    return "review";
  }
  return movesAreATab() ? "moves" : "analysis";
}

/** @type {(screen: GameScreen, key: string, label: string) => HTMLElement} */
function tabButton(screen, key, label) {
  const tab = html("button", { role: "tab", id: `tab-${key}`, "aria-controls": `panel-${key}` }, label);
  tab.onclick = () => {
    screen.panel = key;
    screen.update();
  };
  screen.onChange(() => {
    tab.ariaSelected = String(key === screen.panel);
  });
  return tab;
}

/**
 * Opens the review when a game ends, and closes it if the game goes on after all.
 * @param {GameScreen} screen
 */
function followTheGame(screen) {
  let wasLive = screen.live;
  screen.onChange(() => {
    const unchosen = screen.panel === "moves" || (screen.panel === "analysis" && !screen.analysing);
    const ended = wasLive && !screen.live && unchosen;
    const resumed = !wasLive && screen.live && screen.panel === "review";
    const gone = screen.panel === "moves" && !movesAreATab();
    wasLive = screen.live;
    if (ended || resumed || gone) {
      screen.panel = usualTab(screen);
    }
  });
  layoutEvents.addEventListener("change", () => screen.update(), { signal: screen.signal });
}

/**
 * Returns the row of tabs, and the card that holds their bodies.
 * @param {GameScreen} screen
 */
export function tabsView(screen) {
  followTheGame(screen);
  const movesTab = tabButton(screen, "moves", t("moves.label"));
  const tabs = panels.map((panel) => {
    const { key } = panel;
    const tab = tabButton(screen, key, t(`panel.${key}`));
    const attributes = { role: "tabpanel", id: `panel-${key}`, "aria-labelledby": tab.id };
    return { panel, tab, body: html("div", attributes, ...panel.create(screen)) };
  });
  screen.panel ||= screen.nodeView.warnings ? "record" : usualTab(screen);
  screen.onChange(() => {
    movesTab.hidden = !movesAreATab();
    movesTab.classList.toggle("noted", !!screen.nodeView.comment && !screen.mode?.hidesAnswers);
    for (const { panel, tab, body } of tabs) {
      tab.hidden = panel.offered?.(screen.nodeView) === false;
      body.hidden = tab.hidden || panel.key !== screen.panel;
    }
  });
  const mistake = html("div", { class: "mistake-slot" }, mistakeCard(screen));
  return [
    html("div", { role: "tablist", class: "card" }, movesTab, ...tabs.map(({ tab }) => tab)),
    html("section", { class: "card panels" }, ...tabs.map(({ body }) => body), mistake),
  ];
}
