// The move tree: the line through the node shown, the variations beside it, the comment, and the way around.

import { get, Refusal, request } from "../api.js";
import { attempt, button, confirmed, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
import { moveName, sideName, t } from "../words.js";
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
    const shown = secret ? line.slice(0, table.index + 1).map((past) => ({ ...past, others: undefined })) : line;
    const subject = shown.map(({ value: _, ...rest }) => rest);
    redraw(list, subject, () =>
      line.length > 1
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
  const link = ({ id, number, side, move, comment, illegal, grade = "" }, name) =>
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
        : t(id === line[0].id && number === 0 ? "moves.start" : "moves.setup"),
      comment && html("i", { title: t("moves.comment") }),
    );
  return line.flatMap((entry, i) => {
    const variations = (entry.others ?? []).map((steps) =>
      html("div", {}, ...steps.map((other) => link(other, "aside"))),
    );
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

/** A request that outlives its page may be 64 kB, at up to three bytes a character. */
const longestParting = 20_000;

/**
 * Replaces a comment. If another tab has changed it meanwhile, both texts are kept.
 * @type {(id: number, node: number, was: string, text: string) => Promise<unknown>}
 */
async function sendComment(id, node, was, text) {
  const send = (/** @type {{was: string, text: string}} */ change) => {
    const body = JSON.stringify({ node, ...change });
    return request(`games/${id}/comment`, { method: "POST", body, keepalive: body.length < longestParting });
  };
  try {
    return await send({ was, text });
  } catch (error) {
    if (!(error instanceof Refusal && error.key === "error.stale")) {
      throw error;
    }
    const { comment = "" } = await get(`games/${id}`, { node });
    return send({ was: comment, text: text.includes(comment) ? text : `${comment}\n\n${text}` });
  }
}

/** @param {Table} table */
function commentView(table) {
  const element = html("textarea", {
    id: "comment",
    "aria-label": t("moves.comment"),
    placeholder: t("moves.comment"),
  });
  let [node, saved] = [-1, ""];
  /** @type {string | undefined} */
  let sending;
  const save = async () => {
    const [text, at] = [element.value, node];
    if (text !== saved && text !== sending) {
      sending = text;
      await sendComment(table.frame.id, at, saved, text).finally(() => {
        sending = undefined;
      });
      saved = node === at ? text : saved;
      await table.refresh();
    }
  };
  // Leaving the page, reloading it or closing it need not take the focus away first.
  const keep = () => attempt(save);
  element.onblur = keep;
  addEventListener("pagehide", keep, { signal: table.signal });
  document.addEventListener("visibilitychange", keep, { signal: table.signal });
  table.signal.addEventListener("abort", keep);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && element.blur());
  table.onChange(() => {
    const { frame } = table;
    // A comment being written stays with its node, even if the game moves on.
    if (document.activeElement !== element && (frame.node !== node || element.value === saved)) {
      element.value = frame.comment ?? "";
      [node, saved] = [frame.node, element.value];
      element.hidden = !saved || !!table.mode?.secret;
    }
  });
  const open = () => {
    element.hidden = false;
    element.focus();
  };
  return { element, open };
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
    const aside = !fixed && line.slice(0, table.index + 1).some(({ rank }) => rank);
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
      !replaying && aside && tool("mainLine", "promote", () => table.command("promote")),
      !replaying &&
        !fixed &&
        tool("remove", "remove", async () => (await confirmed("remove")) && table.command("remove")),
      !replaying && tool("comment", "comment", comment),
      tool("flip", "flip", () => table.board.flip()),
    ]);
  });
  return element;
}
