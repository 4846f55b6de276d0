// The help dialog: the keys, and where to read more.

import { openDialog } from "../controls.js";
import { html } from "../dom.js";
import { keyLabel, toolGroups } from "../edit/toolbar.js";
import { t } from "../i18n.js";

/** Each is described by the message "keys.NAME". */
const keys = {
  step: "← →",
  variation: "↑ ↓",
  ten: "PgUp PgDn",
  ends: "Home End",
  cursor: "Shift+←↑↓→ Enter",
  type: "m",
  pass: "p",
  hint: "h",
  undo: "Ctrl+Z Ctrl+Shift+Z",
  analysis: "Space",
  mistake: "n N",
  lines: "b x",
  territory: "t",
  replay: "r",
  flip: "f",
  numbers: "#",
  comment: "c",
  edit: "e",
  clipboard: "Ctrl+C Ctrl+V",
  file: "Ctrl+O Ctrl+S",
  print: "Ctrl+P",
  leave: "Esc",
  help: "?",
};

/** @type {(strokes: string, description: string) => HTMLElement[]} */
const row = (strokes, description) => [
  html("dt", {}, ...strokes.split(" ").map((stroke) => html("kbd", {}, stroke))),
  html("dd", {}, description),
];

export function openHelp() {
  const rows = Object.entries(keys).flatMap(([name, strokes]) => row(strokes, t(`keys.${name}`)));
  const tools = Object.values(toolGroups).flat();
  const toolRows = tools.flatMap((tool) => (tool.key ? row(keyLabel(tool.key), t(`do.${tool.name}`)) : []));
  const links = ["learn", "about"].map((page) => html("a", { href: `#/${page}` }, t(`page.${page}.title`)));
  openDialog(
    "help",
    t("do.help"),
    html("div", { class: "row links" }, ...links),
    html("dl", { class: "keys" }, ...rows),
    html("h2", {}, t("keys.editing")),
    html("dl", { class: "keys" }, ...toolRows),
  );
}
