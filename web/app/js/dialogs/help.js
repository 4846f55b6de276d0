// The help dialog: the keys, and where to read more.

import { openDialog } from "../controls.js";
import { html } from "../dom.js";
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
  undo: "Ctrl+Z",
  analysis: "Space",
  mistake: "n N",
  territory: "t",
  replay: "r",
  flip: "f",
  clipboard: "Ctrl+C Ctrl+V",
  file: "Ctrl+O Ctrl+S",
  leave: "Esc",
  help: "?",
};

export function openHelp() {
  const rows = Object.entries(keys).flatMap(([name, strokes]) => [
    html("dt", {}, ...strokes.split(" ").map((stroke) => html("kbd", {}, stroke))),
    html("dd", {}, t(`keys.${name}`)),
  ]);
  const links = ["learn", "about"].map((page) => html("a", { href: `#/${page}` }, t(`page.${page}.title`)));
  openDialog(
    "help",
    t("do.help"),
    html("div", { class: "row links" }, ...links),
    html("dl", { class: "keys" }, ...rows),
  );
}
