// The print dialog: a few choices beside a live preview. The server draws everything.

import { button, copyText, notify, openDialog, saveFile } from "../controls.js";
import { html, refill } from "../dom.js";
import { fileName } from "../facts.js";
import { editsSaved } from "../game/comment.js";
import { t } from "../i18n.js";
import { gameChoices, readChoices, setChoices, showRelevant } from "./choices.js";
import { fetchPrintout, Preview } from "./preview.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 *
 * @typedef {object} Subject
 *   What a dialog prints.
 * @property {string} route
 * @property {object} names the fields by which the route knows it
 * @property {string} fileName without an extension
 */

/** Milliseconds for which typing must rest before the preview follows. */
const typingPause = 250;

/**
 * Opens the dialog for the game on a screen, at the node shown.
 * @param {GameScreen} screen
 * @param {"figure" | "kifu" | "review" | "problems"} what is chosen at first
 */
export async function openPrint(screen, what = "figure") {
  await editsSaved(screen);
  const { id, node } = screen.nodeView;
  const subject = { route: `games/${id}/print`, names: { node }, fileName: fileName(screen.nodeView) };
  showDialog(subject, gameChoices(screen, what));
}

/**
 * Opens the dialog for one of the trainer's sets.
 * @param {{id: string, name: string, size: number}} set with its name in the page's language
 */
export function printProblems({ id, name, size }) {
  showDialog({ route: "trainer/print", names: { set: id, title: name }, fileName: name }, setChoices(size));
}

/**
 * @param {Subject} subject
 * @param {HTMLFormElement} form
 */
function showDialog(subject, form) {
  const preview = new Preview();
  const actions = html("div", { class: "row answers" });
  const body = html("div", { class: "print-body" }, form, preview.element);
  const dialog = openDialog("print", t("do.print"), body, actions);

  /** @type {(format: string) => object} */
  const query = (format) => ({ ...subject.names, ...readChoices(form), format });
  /** @type {(format: string) => Promise<Blob>} */
  const make = async (format) => {
    const { content, warnings } = await fetchPrintout(subject.route, query(format));
    if (warnings) {
      notify(t("print.warnings"), warnings);
    }
    return content;
  };
  /** @type {(format: string) => Promise<void>} */
  const save = async (format) => saveFile(await make(format), `${subject.fileName}.${format}`);

  const pictureButtons = [
    button("copySVG", async () => copyText(await (await make("svg")).text())),
    button("saveSVG", () => save("svg")),
    button("savePNG", () => save("png"), { icon: "save" }),
    button("copyPNG", () => copyPicture(() => make("png")), { icon: "copy", primary: true }),
  ];
  const sheetButtons = [
    button("saveHTML", () => save("html"), { icon: "save" }),
    button("printSheet", () => preview.print(), { primary: true }),
  ];

  let timer = 0;
  const update = async () => {
    const isSheet = !!readChoices(form).sheet;
    const buttons = isSheet ? sheetButtons : pictureButtons;
    refill(actions, ...buttons);
    if (await preview.show(subject.route, query(isSheet ? "html" : "svg"))) {
      enable(buttons, true);
    }
  };
  /** @type {(delay: number) => void} */
  const schedule = (delay) => {
    showRelevant(form);
    enable([...pictureButtons, ...sheetButtons], false);
    preview.cancel();
    clearTimeout(timer);
    timer = setTimeout(update, delay);
  };
  form.oninput = (event) => schedule(event instanceof InputEvent && event.inputType ? typingPause : 0);
  form.onsubmit = (event) => event.preventDefault();
  dialog.addEventListener("close", () => {
    clearTimeout(timer);
    preview.cancel();
  });
  schedule(0);
}

/** @type {(buttons: HTMLButtonElement[], enabled: boolean) => void} */
function enable(buttons, enabled) {
  for (const each of buttons) {
    each.disabled = !enabled;
  }
}

/**
 * Copies a PNG. Safari needs the clipboard to be asked during the click, before the picture has come.
 * @param {() => Promise<Blob>} makePicture
 */
async function copyPicture(makePicture) {
  if (!navigator.clipboard?.write) {
    throw new Error(t("print.noClipboard"));
  }
  await navigator.clipboard.write([new ClipboardItem({ "image/png": makePicture() })]);
  if (!document.querySelector("dialog .notice button")) {
    notify(t("notice.copied")); // unless a warning about the picture is showing
  }
}
