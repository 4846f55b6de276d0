// The card of the moves: the list, the tree of variations, the comment, the editing tools, and the way around.

import { button, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { editBar, toolbar } from "../edit/toolbar.js";
import { t } from "../i18n.js";
import { changeSettings, settingEvents, settings } from "../settings.js";
import { commentView, writeComment } from "./comment.js";
import { moveList, showAnnotation } from "./movelist.js";
import { showNumbers } from "./numbers.js";
import { toggleReplay } from "./replay.js";
import { treeView } from "./tree.js";

/** @typedef {import("./screen.js").GameScreen} GameScreen */

/**
 * Goes along the line, from the node last asked for.
 * @param {GameScreen} screen
 * @param {number} count
 */
export function step(screen, count) {
  screen.travel(() => {
    const { line } = screen.nodeView;
    const wanted = line.findIndex(({ id }) => id === screen.wanted);
    const from = wanted < 0 ? screen.index : wanted;
    return line[Math.min(Math.max(from + count, 0), line.length - 1)].id;
  });
}

/**
 * Goes to the next or the previous variation, at the nearest fork at or before the node shown.
 * @param {GameScreen} screen
 * @param {1 | -1} way
 */
export function switchVariation(screen, way) {
  screen.travelFromWanted(() => {
    const past = screen.nodeView.line.slice(0, screen.index + 1);
    const { after } = past[screen.index];
    if (after && way > 0) {
      return after[0][0].id;
    }
    const { others = [], rank = 0 } = past.findLast((fork) => fork.others) ?? {};
    return others[way > 0 ? rank : rank - 1]?.[0].id;
  });
}

/** @param {GameScreen} screen */
export function movesView(screen) {
  showNumbers(screen);
  showAnnotation(screen);
  settingEvents.addEventListener("change", () => screen.update(), { signal: screen.signal });
  const views = [editBar, moveList, treeView, commentView, toolbar, navigationView];
  return views.map((view) => view(screen));
}

/** @param {GameScreen} screen */
function navigationView(screen) {
  const paces = [4000, 2000, 1000, 500, 200].map(
    (pace) => /** @type {[string, string]} */ ([`${pace}`, `${1000 / pace}×`]),
  );
  const pace = select("pace", paces, String(settings.pace));
  pace.ariaLabel = t("replay.speed");
  pace.onchange = () => changeSettings({ pace: Number(pace.value) });

  const element = html("div", { class: "navigation" });
  screen.onChange(() => {
    const { line, node, root, end } = screen.nodeView;
    const replaying = screen.mode?.name === "replay";
    // While editing, the toolbar has the buttons that change the tree.
    const fixed = screen.live || screen.editing || node === root;
    const aside = !fixed && screen.inVariation;
    /** @type {(name: string, icon: import("../controls.js").Icon, action: () => unknown, disabled?: boolean) => HTMLElement} */
    const tool = (name, icon, action, disabled) => button(name, action, { icon, bare: true, disabled });
    redraw(element, [replaying, fixed, aside, node === root, node === end, line.length > 1], () => [
      tool("first", "first", () => screen.visit(screen.nodeView.root), node === root),
      tool("back", "back", () => step(screen, -1), node === root),
      tool(replaying ? "stop" : "replay", replaying ? "pause" : "play", () => toggleReplay(screen), line.length < 2),
      tool("forward", "forward", () => step(screen, 1), node === end),
      tool("last", "last", () => screen.visit(screen.nodeView.end), node === end),
      html("span", { class: "spacer" }),
      replaying && pace,
      !replaying && aside && tool("mainLine", "promote", () => screen.rewrite("promote")),
      !replaying && !fixed && tool("remove", "remove", () => screen.rewrite("remove")),
      !replaying && tool("comment", "comment", () => writeComment(screen)),
      tool("flip", "flip", () => screen.board.flip()),
    ]);
  });
  return element;
}
