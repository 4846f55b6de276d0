// The record itself: what it says about the game, and the ways to take it elsewhere.

import { gameInfo, get, post, request } from "../api.js";
import { attempt, button, copyText, notify, openDialog, saveFile, select } from "../controls.js";
import { openGameInfo } from "../dialogs/gameinfo.js";
import { html, redraw, refill } from "../dom.js";
import { factText, fileName, known, titleText } from "../facts.js";
import { editsSaved } from "../game/comment.js";
import { sideName, t } from "../i18n.js";
import { openPrint } from "../print/dialog.js";
import { translateServerText } from "../servertext.js";

/** @typedef {import("../game/screen.js").GameScreen} GameScreen */

const printerIcon = { path: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z" };

/**
 * Saves every game of the collection, unless a node picks one.
 * @param {GameScreen} screen
 * @param {{format?: string, node?: string, annotated?: string}} options the format is an extension
 */
export async function download(screen, options = {}) {
  await editsSaved(screen);
  const { id, records, index } = screen.nodeView;
  const response = await request(`games/${id}/file?${new URLSearchParams(options)}`);
  const which = options.node && records > 1 ? `-${index + 1}` : "";
  saveFile(await response.blob(), `${fileName(screen.nodeView)}${which}${response.headers.get("Kishi-Extension")}`);
  const lost = response.headers.get("Kishi-Warnings");
  if (lost) {
    notify(t("record.lossy"), decodeURIComponent(lost));
  }
}

/** @param {GameScreen} screen */
export async function copyRecord(screen) {
  await editsSaved(screen);
  const { id, root } = screen.nodeView;
  await copyText(await (await request(`games/${id}/file?node=${root}`)).text());
}

/**
 * Copies a position with all that it needs to open as the same game, such as its komi.
 * @param {string} game
 * @param {import("../types/catalogue.js").Setup} setup
 * @param {string} plain its text, for a game that has nothing but the position
 */
export async function copyPosition(game, setup, plain = setup.position) {
  await copyText(Object.keys(setup).length > 1 ? (await post("position", { game, setup })).text : plain);
}

/** @param {GameScreen} screen */
async function copyShown({ nodeView: { id, game, node, position } }) {
  const setup = await post(`games/${id}/compose`, { node, view: position.view, side: position.to_play });
  await copyPosition(game, setup, position.position);
}

/** @param {GameScreen} screen */
export async function openEditor(screen) {
  await screen.whenLoaded();
  location.hash = `#/edit/${screen.nodeView.id}/${screen.nodeView.node}`;
}

/** @param {import("../types/node.js").NodeView} nodeView */
function factList({ game, names, facts = [] }) {
  const rows = [
    ...names.map((name, side) => [sideName(game, side), known(name)]),
    ...facts.map(({ key, text }) => [t(`fact.${key}`), factText(game, key, text)]),
  ];
  const cells = rows.flatMap(([label, text]) => (text ? [html("dt", {}, label), html("dd", {}, text)] : []));
  return html("dl", { id: "facts" }, ...cells);
}

/** @param {GameScreen} screen */
export function recordPanel(screen) {
  const element = html("div", { class: "stack" });
  const { formats } = gameInfo(screen.nodeView.game);
  const format = select(
    "format",
    formats.map((extension) => [extension, extension]),
    formats[0],
  );
  format.ariaLabel = t("record.format");
  screen.onChange(() => {
    const { root, names, facts, warnings, records, index } = screen.nodeView;
    redraw(element, [root, names, facts, warnings], () => [
      warnings &&
        html("div", { class: "trouble mild" }, t("record.warnings"), translateServerText(warnings.join("\n"))),
      records > 1 &&
        button("collection", () => chooseRecord(screen), {
          label: t("record.nth", { number: index + 1, count: records }),
        }),
      html(
        "div",
        { class: "row" },
        button("download", () => download(screen, { format: format.value }), { icon: "save" }),
        records > 1 && button("downloadOne", () => download(screen, { format: format.value, node: `${root}` })),
        formats.length > 1 && format,
        button("copyRecord", () => copyRecord(screen), { icon: "copy" }),
        button("copyPosition", () => copyShown(screen), { icon: "copy" }),
        button("print", () => openPrint(screen), { icon: printerIcon }),
        button("edit", () => openEditor(screen), { icon: "edit" }),
        button("gameInfo", () => openGameInfo(screen), { icon: "edit" }),
      ),
      factList(screen.nodeView),
    ]);
  });
  return [element];
}

/** @param {GameScreen} screen */
async function chooseRecord(screen) {
  const search = html("input", { type: "search", placeholder: t("games.search"), "aria-label": t("games.search") });
  const list = html("div", { class: "list" });
  const dialog = openDialog("collection", t("record.collection"), search, list);
  const load = async () => {
    const text = search.value;
    /** @type {{node: number, index: number, text: string}[]} */
    const found = await get(`games/${screen.nodeView.id}/records`, { text });
    const rows = found.map(({ node, index, text }) => {
      const row = html(
        "button",
        { class: "entry" },
        html("small", { class: "faint" }, `${index + 1}`),
        titleText(screen.nodeView.game, text),
      );
      row.onclick = () => {
        dialog.close();
        location.hash = `#/game/${screen.nodeView.id}/${node}`;
      };
      return row;
    });
    if (text === search.value) {
      refill(list, ...rows);
    }
  };
  search.oninput = () => attempt(load);
  await load();
}
