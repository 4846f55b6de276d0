// The page of a game: the board, and the cards beside it.

import { get } from "../api.js";
import { attempt } from "../controls.js";
import { quickStart } from "../dialogs/newgame.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { panels } from "../panels/panels.js";
import { actionsView } from "./actions.js";
import { graphView } from "./graph.js";
import { listenToKeys } from "./keys.js";
import { movesView } from "./moves.js";
import { playersView } from "./players.js";
import { GameScreen } from "./screen.js";

/** @type {import("../pages/pages.js").Page["open"]} */
export async function gamePage([id, node], signal) {
  const screen = new GameScreen(await get(`games/${encodeURIComponent(id)}`, { node }, signal), signal);
  const page = html(
    "div",
    { class: "screen", "data-game": screen.nodeView.game },
    screen.board.element,
    html("section", { class: "card game" }, playersView(screen), ...actionsView(screen)),
    panelsView(screen),
    html("section", { class: "card record" }, graphView(screen), ...movesView(screen)),
  );
  listenToKeys(screen);
  requestAnimationFrame(() => screen.update()); // once the move list has a height to scroll in
  screen.update();
  attempt(() => screen.watch());
  return page;
}

/**
 * Opens the game of a kind that was last touched, or else a new one.
 * @type {import("../pages/pages.js").Page["open"]}
 */
export async function latestPage([game], signal) {
  const [latest] = await get("games", { game, limit: 1 }, signal);
  const id = latest?.id ?? (await quickStart(game));
  signal.throwIfAborted();
  history.replaceState(null, "", `#/game/${id}`);
  return gamePage([String(id)], signal);
}

/** @param {GameScreen} screen */
function panelsView(screen) {
  const tabs = panels.map((panel) => {
    const { key } = panel;
    const tab = html("button", { role: "tab", id: `tab-${key}`, "aria-controls": `panel-${key}` }, t(`panel.${key}`));
    const body = html(
      "div",
      { role: "tabpanel", id: `panel-${key}`, "aria-labelledby": tab.id },
      ...panel.create(screen),
    );
    tab.onclick = () => {
      screen.panel = key;
      screen.update();
    };
    return { panel, tab, body };
  });
  screen.panel ||= screen.nodeView.warnings ? "record" : panels[0].key;
  screen.onChange(() => {
    for (const { panel, tab, body } of tabs) {
      tab.hidden = panel.offered?.(screen.nodeView) === false;
      tab.ariaSelected = String(panel.key === screen.panel);
      body.hidden = tab.hidden || panel.key !== screen.panel;
    }
  });
  const list = html("div", { role: "tablist" }, ...tabs.map(({ tab }) => tab));
  return html("section", { class: "card panels" }, list, ...tabs.map(({ body }) => body));
}
