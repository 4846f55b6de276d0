// The page of a game: the board, and the cards beside it. css/table.css lays them out.

import { get } from "../api.js";
import { attempt } from "../controls.js";
import { quickStart } from "../dialogs/newgame.js";
import { html } from "../dom.js";
import { actionsView } from "./actions.js";
import { showGrades } from "./grades.js";
import { graphView } from "./graph.js";
import { listenToKeys } from "./keys.js";
import { movesView } from "./moves.js";
import { playersView } from "./players.js";
import { GameScreen } from "./screen.js";
import { tabsView } from "./tabs.js";

/** @type {import("../pages/pages.js").Page["open"]} */
export async function gamePage([id, node], signal) {
  const screen = new GameScreen(await get(`games/${encodeURIComponent(id)}`, { node }, signal), signal);
  const controls = html("div", { class: "controls" }, ...actionsView(screen));
  const tabs = tabsView(screen);
  const moves = movesView(screen);
  const navigation = moves.filter((element) => element.matches(".navigation"));
  const record = moves.filter((element) => !navigation.includes(element));
  const page = html(
    "div",
    { class: "screen table", "data-game": screen.nodeView.game },
    screen.board.element,
    html("section", { class: "card game" }, playersView(screen), controls),
    graphView(screen),
    html("section", { class: "card record", id: "panel-moves" }, ...record),
    ...navigation,
    ...tabs,
  );
  showGrades(screen);
  screen.onChange(() => Object.assign(page.dataset, { panel: screen.panel, doing: activity(screen) }));
  listenToKeys(screen);
  requestAnimationFrame(() => screen.update()); // once the move list has a height to scroll in
  screen.update();
  attempt(() => screen.watch());
  return page;
}

/**
 * Says what the person is doing. A small window has room for the status and its buttons only when they matter.
 * @param {GameScreen} screen
 */
function activity({ live, mode, atHead, endUnseen, connected, nodeView }) {
  if (live) {
    return "playing";
  }
  if (mode) {
    return "answering";
  }
  const news = atHead || endUnseen || !connected || nodeView.failure || nodeView.fault;
  return news ? "reading" : "studying";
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
