// The page of a game: the board, and the cards beside it.

import { get } from "../api.js";
import { attempt } from "../controls.js";
import { quickStart } from "../dialogs/newgame.js";
import { html } from "../dom.js";
import { panels } from "../panels/panels.js";
import { t } from "../words.js";
import { actionsView } from "./actions.js";
import { graphView } from "./graph.js";
import { listenToKeys } from "./keys.js";
import { movesView } from "./moves.js";
import { playersView } from "./players.js";
import { Table } from "./table.js";

/** @type {import("../pages/pages.js").Page["open"]} */
export async function gamePage([id, node], signal) {
  const table = new Table(await get(`games/${encodeURIComponent(id)}`, { node }, signal), signal);
  const page = html(
    "div",
    { class: "table", "data-game": table.frame.game },
    table.board.element,
    html("section", { class: "card game" }, playersView(table), ...actionsView(table)),
    panelsView(table),
    html("section", { class: "card record" }, graphView(table), ...movesView(table)),
  );
  listenToKeys(table);
  requestAnimationFrame(() => table.update()); // once the move list has a height to scroll in
  table.update();
  attempt(() => table.watch());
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

/** @param {Table} table */
function panelsView(table) {
  const tabs = panels.map((panel) => {
    const { key } = panel;
    const tab = html("button", { role: "tab", id: `tab-${key}`, "aria-controls": `panel-${key}` }, t(`panel.${key}`));
    const body = html(
      "div",
      { role: "tabpanel", id: `panel-${key}`, "aria-labelledby": tab.id },
      ...panel.create(table),
    );
    tab.onclick = () => {
      table.panel = key;
      table.update();
    };
    return { panel, tab, body };
  });
  table.panel ||= table.frame.warnings ? "record" : panels[0].key;
  table.onChange(() => {
    for (const { panel, tab, body } of tabs) {
      tab.hidden = panel.offered?.(table.frame) === false;
      tab.ariaSelected = String(panel.key === table.panel);
      body.hidden = tab.hidden || panel.key !== table.panel;
    }
  });
  const list = html("div", { role: "tablist" }, ...tabs.map(({ tab }) => tab));
  return html("section", { class: "card panels" }, list, ...tabs.map(({ body }) => body));
}
