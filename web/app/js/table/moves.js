// The move tree: the line through the node shown, the variations beside it, the comment, and the way around.

import { button, confirmed, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
import { moveName, sideName, t } from "../words.js";
import { commentView } from "./comment.js";
import { toggleReplay } from "./replay.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("../types.js").Step} Step
 */

/** @type {Record<string, string>} */
const glyphs = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * Goes along the line, from the node last asked for.
 * @param {Table} table
 * @param {number} count
 */
export function step(table, count) {
  const { line } = table.frame;
  const wanted = line.findIndex(({ id }) => id === table.wanted);
  table.visit(line[Math.min(Math.max((wanted < 0 ? table.index : wanted) + count, 0), line.length - 1)].id);
}

/**
 * Goes to the next or the previous variation, at the nearest fork at or before the node shown.
 * @param {Table} table
 * @param {1 | -1} way
 */
export function switchVariation(table, way) {
  const { after } = table.frame.line[table.index];
  if (after && way > 0) {
    return table.visit(after[0][0].id);
  }
  const { others = [], rank = 0 } = table.frame.line.slice(0, table.index + 1).findLast((fork) => fork.others) ?? {};
  table.visit(others[way > 0 ? rank : rank - 1]?.[0].id);
}

/** @param {Table} table */
export function movesView(table) {
  const list = html("div", { id: "moves", role: "group", "aria-label": t("moves.label"), tabindex: -1 });
  list.onclick = ({ target }) => {
    const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    table.visit(node ? Number(node) : undefined);
  };
  /** @type {Element | null} */
  let current = null;
  const centre = () => {
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 + 14 : 0;
  };
  // A panel takes room from the list whenever its answer comes.
  const resizing = new ResizeObserver(centre);
  resizing.observe(list);
  table.signal.addEventListener("abort", () => resizing.disconnect());
  table.onChange(() => {
    const { line, node, game } = table.frame;
    const secret = table.mode?.secret;
    const shown = secret
      ? line.slice(0, table.index + 1).map((past) => ({ ...past, others: undefined, after: undefined }))
      : line;
    const subject = shown.map(({ value: _, ...rest }) => rest);
    redraw(list, subject, () =>
      line.length > 1 || shown[0].after
        ? rows(game, shown)
        : [
            html(
              "p",
              { class: "faint" },
              t("moves.none"),
              " ",
              html("a", { href: `#/learn/${game}` }, t("page.learn.title")),
            ),
          ],
    );
    const now = list.querySelector(`[data-node="${node}"]`);
    if (now !== current) {
      current?.removeAttribute("aria-current");
      current = now;
      current?.setAttribute("aria-current", "step");
      centre();
    }
  });
  const comment = commentView(table);
  return [list, comment.element, navigationView(table, comment.open)];
}

/**
 * @param {string} game
 * @param {import("../types.js").LineStep[]} line
 */
function rows(game, line) {
  /** @type {(step: Step, name: string) => HTMLElement} */
  const link = ({ id, number, side, move, comment, illegal, end, grade = "" }, name) =>
    html(
      "button",
      {
        class: `${name} side-${side} ${illegal ? "illegal" : grade}`,
        "data-node": id,
        "data-column": move && (number - 1) % 4,
        tabindex: -1,
        "aria-label": move && `${number} ${sideName(game, side)} ${moveName(move)}`,
      },
      move && html("small", {}, String(number)),
      move
        ? moveName(move) + (glyphs[grade] ?? "")
        : t(end ? "moves.end" : id === line[0].id && number === 0 ? "moves.start" : "moves.setup"),
      comment && html("i", { title: t("moves.comment") }),
    );
  const beginning = (/** @type {Step[]} */ steps) => html("div", {}, ...steps.map((other) => link(other, "aside")));
  return line.flatMap((entry, i) => {
    const variations = [...(entry.others ?? []), ...(entry.after ?? [])].map(beginning);
    if (entry.hidden) {
      variations.push(html("div", { class: "faint" }, t("moves.more", { count: entry.hidden })));
    }
    const listed = i > 0 || entry.move || entry.comment;
    return [
      listed && link(entry, "move"),
      variations.length > 0 && html("div", { class: "variations" }, ...variations),
    ];
  });
}

/**
 * @param {Table} table
 * @param {() => void} comment
 */
function navigationView(table, comment) {
  const paces = [4000, 2000, 1000, 500, 200].map(
    (pace) => /** @type {[string, string]} */ ([`${pace}`, `${1000 / pace}×`]),
  );
  const pace = select("pace", paces, String(settings.pace));
  pace.ariaLabel = t("replay.speed");
  pace.onchange = () => changeSettings({ pace: Number(pace.value) });

  const element = html("div", { class: "navigation" });
  table.onChange(() => {
    const { line, node, root, end } = table.frame;
    const replaying = table.mode?.name === "replay";
    const fixed = table.live || node === root;
    const aside = !fixed && table.inVariation;
    /** @type {(name: string, icon: import("../controls.js").Icon, action: () => unknown, disabled?: boolean) => HTMLElement} */
    const tool = (name, icon, action, disabled) => button(name, action, { icon, bare: true, disabled });
    redraw(element, [replaying, fixed, aside, node === root, node === end, line.length > 1], () => [
      tool("first", "first", () => table.visit(table.frame.root), node === root),
      tool("back", "back", () => step(table, -1), node === root),
      tool(replaying ? "stop" : "replay", replaying ? "pause" : "play", () => toggleReplay(table), line.length < 2),
      tool("forward", "forward", () => step(table, 1), node === end),
      tool("last", "last", () => table.visit(table.frame.end), node === end),
      html("span", { class: "spacer" }),
      replaying && pace,
      !replaying && aside && tool("mainLine", "promote", () => table.rewrite("promote")),
      !replaying &&
        !fixed &&
        tool("remove", "remove", async () => (await confirmed("remove")) && table.rewrite("remove")),
      !replaying && tool("comment", "comment", comment),
      tool("flip", "flip", () => table.board.flip()),
    ]);
  });
  return element;
}
