// The move tree: the line through the node shown, the variations beside it, the comment, and the way around.

import { button, confirmed, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { moveName, sideName, t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { commentView } from "./comment.js";
import { toggleReplay } from "./replay.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {import("../types/node.js").Step} Step
 */

/** @type {Record<string, string>} */
const glyphs = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * Goes along the line, from the node last asked for.
 * @param {GameScreen} screen
 * @param {number} count
 */
export function step(screen, count) {
  const { line } = screen.nodeView;
  const wanted = line.findIndex(({ id }) => id === screen.wanted);
  screen.visit(line[Math.min(Math.max((wanted < 0 ? screen.index : wanted) + count, 0), line.length - 1)].id);
}

/**
 * Goes to the next or the previous variation, at the nearest fork at or before the node shown.
 * @param {GameScreen} screen
 * @param {1 | -1} way
 */
export function switchVariation(screen, way) {
  const { after } = screen.nodeView.line[screen.index];
  if (after && way > 0) {
    return screen.visit(after[0][0].id);
  }
  const { others = [], rank = 0 } =
    screen.nodeView.line.slice(0, screen.index + 1).findLast((fork) => fork.others) ?? {};
  screen.visit(others[way > 0 ? rank : rank - 1]?.[0].id);
}

/** @param {GameScreen} screen */
export function movesView(screen) {
  const list = html("div", { id: "moves", role: "group", "aria-label": t("moves.label"), tabindex: -1 });
  list.onclick = ({ target }) => {
    const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    screen.visit(node ? Number(node) : undefined);
  };
  /** @type {Element | null} */
  let current = null;
  const centre = () => {
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 + 14 : 0;
  };
  // A panel takes room from the list whenever its answer comes.
  const resizing = new ResizeObserver(centre);
  resizing.observe(list);
  screen.signal.addEventListener("abort", () => resizing.disconnect());
  screen.onChange(() => {
    const { line, node, game } = screen.nodeView;
    const hidesAnswers = screen.mode?.hidesAnswers;
    const shown = hidesAnswers
      ? line.slice(0, screen.index + 1).map((past) => ({ ...past, others: undefined, after: undefined }))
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
  const comment = commentView(screen);
  return [list, comment.element, navigationView(screen, comment.open)];
}

/**
 * @param {string} game
 * @param {import("../types/node.js").LineStep[]} line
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
 * @param {GameScreen} screen
 * @param {() => void} comment
 */
function navigationView(screen, comment) {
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
    const fixed = screen.live || node === root;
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
      !replaying &&
        !fixed &&
        tool("remove", "remove", async () => (await confirmed("remove")) && screen.rewrite("remove")),
      !replaying && tool("comment", "comment", comment),
      tool("flip", "flip", () => screen.board.flip()),
    ]);
  });
  return element;
}
