// The card of the move on the board. A mistake's comes at once from its verdict, and findings.js fills in the rest.

import { attempt, button, isTyping } from "../controls.js";
import { html, redraw } from "../dom.js";
import { isFault } from "../game/grades.js";
import { retry } from "../game/retry.js";
import { percent, t } from "../i18n.js";
import { moveName, moveStyle } from "../notation.js";
import { drawWithField } from "../proof/result.js";
import { costView, humanView, mastersView } from "./explanation.js";
import { Findings } from "./findings.js";
import { lineButton, lineMode, playVariation } from "./line.js";
import { stepToMistake } from "./order.js";
import { groupSigns, proofView } from "./proved.js";

/**
 * @import {GameScreen} from "../game/screen.js"
 * @import {Mistake} from "../types/mistake.js"
 * @import {Found} from "./findings.js"
 */

/** The key of each line's button. */
const lineKeys = new Map([
  ["b", "better"],
  ["x", "punishment"],
]);

/**
 * Returns an element that follows the screen by itself.
 * @param {GameScreen} screen
 */
export function mistakeCard(screen) {
  const rows = {
    head: html("div", { class: "head" }),
    lines: html("div", { class: "line-buttons" }),
    cost: html("div", { class: "cost" }),
    masters: html("div", { class: "precedent" }),
    human: html("p", { class: "human" }),
    proof: html("div", { class: "proved", "aria-live": "polite" }),
  };
  const card = html("div", { id: "mistake-card", hidden: true }, ...Object.values(rows));
  const findings = new Findings(screen, draw);
  let shaded = true;

  function toggleShading() {
    shaded = !shaded;
    draw();
  }

  function draw() {
    const verdict = verdictShown(screen);
    const mistake = verdict && isFault(verdict.grade) ? verdict : undefined;
    findings.follow(mistake);
    const { found, busy } = findings;
    const { explanation, human, answer } = found;
    const subject = [mistake, moveStyle()];
    card.hidden = !verdict;
    card.classList.toggle("faulty", !!mistake);
    card.classList.toggle("provable", !!explanation?.provable);
    card.ariaBusy = String(busy);

    redraw(rows.head, [verdict, subject], () => (verdict ? headView(screen, verdict) : []));
    redraw(rows.lines, subject, () => (mistake ? linesView(screen, mistake) : []));
    redraw(rows.cost, [subject, explanation, shaded, answer?.proof?.proved], () =>
      mistake ? costView(mistake, found, { shaded, toggleShading }) : [],
    );
    redraw(rows.masters, [subject, explanation], () =>
      mistake && explanation ? mastersView(mistake, explanation) : [],
    );
    redraw(rows.human, [explanation?.human, human], () => (explanation?.human ? [humanView(human)] : []));
    redraw(rows.proof, [subject, explanation?.provable, answer, busy && !answer, screen.mode?.name], () =>
      mistake ? proofView(screen, mistake, found, busy) : [],
    );
    for (const element of card.querySelectorAll("[data-line]")) {
      element.ariaPressed = String(screen.mode?.name === lineMode(element.getAttribute("data-line") ?? ""));
    }
    markBoard(screen, screen.mode || screen.analysing ? undefined : mistake, shaded ? found : {});
  }

  screen.onChange(draw);
  document.addEventListener("keydown", (event) => pressLineButton(card, event), { signal: screen.signal });
  return card;
}

/**
 * Returns the verdict on the move shown, unless the card is out of sight.
 * @param {GameScreen} screen
 * @returns {Mistake | undefined}
 */
function verdictShown(screen) {
  const { node, line, review } = screen.nodeView;
  if (!review.here || screen.panel !== "review" || screen.mode?.hidesAnswers) {
    return undefined;
  }
  return { ...review.here, node, parent: line[screen.index - 1]?.id ?? node };
}

/** @type {(card: HTMLElement, event: KeyboardEvent) => void} */
function pressLineButton(card, event) {
  const element = card.querySelector(`[data-line="${lineKeys.get(event.key)}"]`);
  if (element instanceof HTMLElement && !(event.ctrlKey || event.metaKey || event.altKey || isTyping(event))) {
    element.click();
  }
}

/** @param {Mistake} verdict */
function lossText({ loss, points_lost: points }) {
  return `−${points === undefined ? percent(loss) : t("network.points", { points: points.toFixed(1) })}`;
}

/** @type {(screen: GameScreen, verdict: Mistake) => HTMLElement[]} */
function headView(screen, verdict) {
  const { grade, number, loss, points_lost: points } = verdict;
  const move = moveName(verdict.move, verdict.names ? verdict : screen.nodeView.position);
  if (!isFault(grade)) {
    return [
      html("p", { class: "faint" }, t(`mistake.quiet.${grade}`, { move, best: moveName(verdict.best, verdict) })),
    ];
  }
  // A short mate that is missed in a won game may cost no winning chances.
  const costs = points !== undefined || percent(loss) !== percent(0);
  const headline = html(
    "p",
    {},
    html("small", { class: "faint" }, `${number} `),
    html("b", {}, `${move} `),
    html("b", { class: grade }, t(`grade.${grade}`)),
    costs && html("span", { class: "loss" }, ` ${lossText(verdict)}`),
  );
  // A small screen has the list of mistakes out of sight.
  const steps = html(
    "span",
    { class: "steps" },
    button("mistakeBefore", () => stepToMistake(screen, -1), { icon: "back", bare: true }),
    button("mistakeAfter", () => stepToMistake(screen, 1), { icon: "forward", bare: true, label: t("do.nextMistake") }),
  );
  return [headline, steps, button("retry", () => retry(screen, verdict))];
}

/** @type {(screen: GameScreen, mistake: Mistake) => HTMLElement[]} */
function linesView(screen, mistake) {
  const { parent: node, move, best, line, reply } = mistake;
  const better = { name: "better", title: t("mistake.better"), node, moves: line?.length ? line : [best] };
  const buttons = [lineButton(screen, better, `${better.title} `, html("b", {}, moveName(best, mistake)))];
  if (reply?.length) {
    const punishment = { name: "punishment", title: t("mistake.punishment"), node, moves: [move, ...reply] };
    const answer = moveName(reply[0], screen.nodeView.position);
    buttons.push(lineButton(screen, punishment, `${punishment.title} `, html("b", {}, answer)));
  }
  return buttons;
}

/**
 * Shades where the points went, and marks the better move, which a click plays as a variation.
 * @type {(screen: GameScreen, mistake: Mistake | undefined, found: Found) => void}
 */
function markBoard(screen, mistake, { explanation, answer }) {
  const { board } = screen;
  if (!mistake) {
    drawWithField(board, "review", []);
    board.suggestion = undefined;
    return;
  }

  const group = groupSigns(answer?.proof);
  const isFree = (/** @type {import("../types/position.js").Sign} */ { shape, cell }) =>
    shape === "fill" || (board.men.has(cell) && !group.some((sign) => sign.cell === cell));
  const better = board.moveSign(mistake.best, { tone: "best", strength: 0.85 }, mistake.side);
  // In a game that goes on, a click on the board is the next move.
  const marked = !screen.live || !screen.canMove;
  drawWithField(board, "review", [
    ...(explanation?.shading ?? []).filter(isFree),
    ...group,
    ...(marked ? [better] : []),
  ]);
  const follow = () => attempt(() => playVariation(screen, mistake.parent, [mistake.best]));
  board.suggestion = screen.live ? undefined : { cell: better.to ?? better.cell, follow };
}
