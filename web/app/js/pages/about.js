// What Kishi is, its version, and the way to quit it.

import { catalogue, post } from "../api.js";
import { button, confirmed } from "../controls.js";
import { html, refill } from "../dom.js";
import { t } from "../i18n.js";

/** @type {import("./pages.js").Page["open"]} */
export async function open() {
  const quit = async () => {
    if (await confirmed("quit")) {
      await post("quit");
      refill(page, html("h1", {}, t("about.stopped")), html("p", {}, t("about.restart")));
    }
  };
  const page = html(
    "div",
    { class: "document prose" },
    html("h1", {}, t("page.about.title")),
    html("p", { id: "version", class: "faint" }, t("about.version", { version: catalogue.version })),
    html("p", {}, t("about.what")),
    ...catalogue.games.flatMap(({ name }) => [html("h2", {}, t(`game.${name}`)), html("p", {}, t(`about.${name}`))]),
    html("hr"),
    html("p", { class: "faint" }, t("about.licence")),
    html("div", { class: "row" }, button("quit", quit)),
  );
  return page;
}
