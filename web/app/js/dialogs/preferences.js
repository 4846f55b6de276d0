// The settings dialog.

import { hasKanji } from "../board/fonts.js";
import { field, openDialog, segments, select } from "../controls.js";
import { html } from "../dom.js";
import { language, languages, t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { networkChooser } from "./network.js";

export function openSettings() {
  /** @type {(name: "scheme" | "board" | "pieces" | "coordinates" | "sound", values: string[]) => HTMLElement} */
  const row = (name, values) =>
    field(
      t(`settings.${name}`),
      segments(
        name,
        values.map((value) => [value, t(`settings.is.${value}`)]),
        String(settings[name]),
      ),
    );
  const form = html(
    "form",
    { class: "stack" },
    field(t("settings.language"), select("language", Object.entries(languages), language)),
    row("scheme", ["auto", "light", "dark"]),
    row("board", ["kaya", "maple", "paper", "jade", "slate"]),
    hasKanji && row("pieces", ["kanji", "western"]),
    row("coordinates", ["true", "false"]),
    row("sound", ["true", "false"]),
  );
  form.onchange = ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      const { name, value } = target;
      changeSettings({ [name]: { true: true, false: false }[value] ?? value });
      if (name === "language") {
        location.reload();
      }
    }
  };
  const network = networkChooser();
  openDialog("settings", t("do.settings"), form, network.section).ondrop = network.drop;
}
