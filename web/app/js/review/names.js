// Which player I am: the side that I played in a game, and the names by which the server knows me.

import { get, post } from "../api.js";
import { attempt, button, openDialog } from "../controls.js";
import { html, redraw, refill } from "../dom.js";
import { sideName, t } from "../i18n.js";

/** @import {GameScreen} from "../game/screen.js" */

const neither = -1;

/**
 * Returns a row of buttons, of which one click says which side I played.
 * @param {GameScreen} screen
 * @param {() => unknown} [afterwards]
 */
export function sideChooser(screen, afterwards) {
  const { id, node, game, names, review } = screen.nodeView;

  /** @param {number} side */
  async function choose(side) {
    await post(`games/${id}/me`, { node, side });
    await screen.refresh();
    await afterwards?.();
  }

  /** @param {number} side */
  function choice(side) {
    const label = side === neither ? t("me.neither") : sideName(game, side);
    const pressed = review.ask_me ? undefined : review.me === side;
    const element = button(`me${side}`, () => choose(side), { label, pressed });
    element.title = names[side] ?? "";
    return element;
  }

  const question = html("span", {}, t("me.played"));
  return html("div", { class: "row chips side-chooser" }, question, ...[0, 1, neither].map(choice));
}

/** @param {GameScreen} screen */
export async function openNames(screen) {
  const chooser = html("div");
  const list = html("ul", { id: "my-names" });
  const input = html("input", { name: "name", maxlength: 200, required: true, "aria-label": t("me.name") });
  input.placeholder = t("me.name");
  const form = html("form", { class: "row" }, input, html("button", { "data-do": "addName" }, t("do.addName")));

  /** @param {{add?: string, remove?: string}} request */
  async function change(request) {
    await post("names", request);
    await screen.refresh();
    await draw();
  }

  /** @param {string} name */
  function nameView(name) {
    const label = t("me.forget", { name });
    const remove = button("forgetName", () => change({ remove: name }), { icon: "close", bare: true, label });
    return html("li", {}, html("span", {}, name), remove);
  }

  async function draw() {
    /** @type {string[]} */
    const names = await get("names");
    const { me, ask_me: unknown } = screen.nodeView.review;
    redraw(chooser, [me, unknown], () => [sideChooser(screen, draw)]);
    refill(list, ...names.map(nameView));
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => change({ add: input.value }).then(() => form.reset()));
  };
  await draw();
  openDialog("names", t("do.myNames"), chooser, html("p", { class: "faint" }, t("me.about")), list, form);
}
