// The settings dialog.

import { hasKanji } from "../board/fonts.js";
import { field, openDialog, segments, select } from "../controls.js";
import { html } from "../dom.js";
import { has, language, languages, t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { networkChooser } from "./network.js";

/** @type {(name: string, value: string) => string} */
function choiceLabel(name, value) {
  const own = `settings.${name}.${value}`;
  return t(has(own) ? own : `settings.is.${value}`);
}

export function openSettings() {
  /** @type {(name: keyof typeof settings, values: string[]) => HTMLElement} */
  const row = (name, values) =>
    field(
      t(`settings.${name}`),
      segments(
        name,
        values.map((value) => [value, choiceLabel(name, value)]),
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
    row("notation", ["auto", "japanese", "western", "usi"]),
    row("coordinates", ["true", "false"]),
    row("grades", ["true", "false"]),
    row("sound", ["true", "false"]),
  );
  form.onchange = ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      const { name, value } = target;
      changeSettings({ [name]: { true: true, false: false }[value] ?? value });
      if (name === "language" || name === "notation") {
        location.reload();
      }
    }
  };
  const network = networkChooser();
  openDialog("settings", t("do.settings"), form, network.section).ondrop = network.drop;
}
