// How far the person is in a set.

import { icon } from "../controls.js";
import { html } from "../dom.js";
import { language, t } from "../i18n.js";

/**
 * @typedef {{set: string, number: number, key?: string}} Place
 * @typedef {"new" | "solved" | "waiting" | "due"} State
 * @typedef {{id: string, game?: string, name?: string, grade?: number, drawn?: boolean, endgames?: boolean,
 *   mine?: boolean, kind?: string, kinds?: Summary[], size: number, counts: Record<State, number>, next: number,
 *   cover?: import("../types/position.js").View}} Summary
 * @typedef {{sets: Summary[], due: Place | null, collecting: Record<string, number>}} Overview
 * @typedef {{set: Summary, from: number, states: State[], wait?: number, next: Place | null,
 *   next_due: Place | null}} Progress
 */

/** @type {(place: Place, reviewing?: boolean) => string} */
export const address = ({ set, number }, reviewing) => `#/trainer/${set}/${number}${reviewing ? "/due" : ""}`;

/** @param {Summary} set */
export const nextIn = ({ id, next }) => ({ set: id, number: next });

/** @type {(sets: Summary[], state: State) => number} */
export const countIn = (sets, state) => sets.reduce((sum, { counts }) => sum + counts[state], 0);

/** @param {Summary} set */
export function setName({ id, game, name = "", grade, drawn, endgames, mine, kind }) {
  if (grade) {
    return t(`trainer.grade.${grade}`);
  }
  if (endgames) {
    return t(`trainer.endgames.${id}`);
  }
  if (mine) {
    return t("trainer.mine", { subject: kind ? t(`mistake.kind.${kind}`) : t(`game.${game}`) });
  }
  return drawn ? t("trainer.drawn") : name;
}

/** @param {Summary} set */
export function meter({ counts, size }) {
  const parts = /** @type {State[]} */ (["solved", "waiting", "due", "new"]).map((state) => {
    const part = html("i", { "data-state": state });
    part.style.flexGrow = String(counts[state]);
    return part;
  });
  return html(
    "div",
    { class: "problems-meter" },
    html("div", {}, ...parts),
    html("span", { class: "faint" }, t("trainer.count", { solved: counts.solved, size })),
  );
}

/**
 * Makes a link to each problem near the one shown.
 * @type {(progress: Progress, shown: number) => HTMLElement}
 */
export function tiles({ set, from, states }, shown) {
  /** @type {(number: number, label: string, content: Node | string, state?: State) => HTMLElement} */
  const link = (number, label, content, state) => {
    const href = address({ set: set.id, number });
    const look = { "data-state": state, "aria-current": number === shown && "page" };
    return html("a", { href, title: label, "aria-label": label, ...look }, content);
  };
  const after = from + states.length;
  return html(
    "nav",
    { class: "problems-tiles", "aria-label": setName(set) },
    from > 1 && link(from - 1, t("trainer.earlier"), icon("back")),
    ...states.map((state, i) => link(from + i, `${from + i} · ${t(`trainer.state.${state}`)}`, `${from + i}`, state)),
    after <= set.size && link(after, t("trainer.later"), icon("forward")),
  );
}

/** @param {number} milliseconds */
export function comesBack(milliseconds) {
  const minutes = Math.max(Math.round(milliseconds / 60_000), 1);
  const words = new Intl.RelativeTimeFormat(language);
  const when =
    minutes < 90
      ? words.format(minutes, "minute")
      : minutes < 1380
        ? words.format(Math.round(minutes / 60), "hour")
        : words.format(Math.round(minutes / 1440), "day");
  return t("trainer.returns", { when });
}
