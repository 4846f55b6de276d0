// What is proved about the position: the tab that asks, and shows the answer.

import { drawSign } from "../board/markup.js";
import { attempt, button, field, segments } from "../controls.js";
import { html, redraw, svg } from "../dom.js";
import { compact, sideName, t } from "../i18n.js";
import { lineView, moveName } from "../notation.js";
import { badge, findingText } from "../proof/result.js";
import { goals, ProofSession } from "../proof/session.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../proof/session.js").Proof} Proof
 * @typedef {import("../proof/session.js").Question} Question
 */

/** The games that have a prover, and whether its questions are about a group or a region. */
const provers = new Map([
  ["go", { picks: true }],
  ["minishogi", { picks: false }],
]);

/** @param {import("../types/node.js").NodeView} nodeView */
export const hasProver = (nodeView) => provers.has(nodeView.game);

/**
 * Opens the game's Proof tab at a node, and asks it at once.
 * @type {(screen: GameScreen, node: number, question?: Question) => Promise<void>}
 */
export async function openProof(screen, node, question) {
  screen.setMode();
  await screen.go(node);
  screen.panel = hasProver(screen.nodeView) ? "proof" : "points";
  screen.dispatchEvent(new CustomEvent("prove", { detail: { question } }));
  screen.update();
}

/** @param {GameScreen} screen */
export function proofPanel(screen) {
  const body = html("div", { id: "proof", class: "stack" });
  /** @type {ProofSession | undefined} */
  let session;
  /** @param {Question} [question] */
  const begin = (question) => {
    session = new ProofSession(screen, !!provers.get(screen.nodeView.game)?.picks);
    session.begin(question);
    screen.board.element.scrollIntoView({ block: "nearest" });
  };
  screen.addEventListener("prove", (event) => {
    if (event instanceof CustomEvent && hasProver(screen.nodeView)) {
      begin(event.detail.question);
    }
  });
  screen.onChange(() => {
    const { game } = screen.nodeView;
    const open = session && screen.mode === session.mode ? session : undefined;
    const { proof, first, goal, lineShown, busy } = open ?? {};
    if (!hasProver(screen.nodeView)) {
      return;
    }
    redraw(body, [game, !!open, proof, first, goal, lineShown, !proof && busy], () =>
      open
        ? [
            open.picks && goalChoice(open),
            open.picks && starter(open),
            ...(proof ? answer(open, proof) : []),
            !proof?.assumptions.length && html("p", { class: "faint" }, t(`proof.how.${game}`)),
          ]
        : [
            html("p", { class: "faint" }, t(`proof.about.${game}`)),
            button("prove", () => begin(), { primary: true, label: t(`proof.ask.${game}`) }),
          ],
    );
  });
  return [body];
}

/**
 * @param {string} name
 * @param {[string, string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
function chooser(name, choices, chosen, choose) {
  const element = segments(`proof-${name}`, choices, chosen);
  element.ariaLabel = t(`proof.${name}`);
  for (const input of element.querySelectorAll("input")) {
    input.dataset.do = `${name}-${input.value}`;
    input.onchange = () => attempt(() => choose(input.value));
  }
  return element;
}

/** @param {ProofSession} session */
const goalChoice = (session) =>
  chooser(
    "goal",
    [...goals.keys()].map((goal) => [goal, t(`proof.goal.${goal}`)]),
    session.goal,
    (goal) => session.setGoal(goal),
  );

/** @param {ProofSession} session */
function starter(session) {
  const sides = chooser(
    "first",
    [0, 1].map((side) => [String(side), sideName(session.game, side)]),
    String(session.first),
    (side) => session.start(+side),
  );
  return field(t("proof.first"), sides);
}

/** @type {(session: ProofSession, proof: Proof) => import("../dom.js").Child[]} */
function answer(session, proof) {
  const { game, lineShown } = session;
  const { guess, moves, line, failures, remarks, assumptions } = proof;
  /** @type {(finding: import("../proof/result.js").Finding, moves: string[]) => HTMLElement} */
  const row = (finding, moves) => {
    const element = html(
      "button",
      { class: "candidate", "data-do": `line-${moves[0]}`, "aria-current": moves[0] === lineShown },
      html("b", {}, moveName(moves[0], proof.position)),
      badge(finding),
      html("span", { class: "faint line" }, lineView(proof.position, moves, 1)),
    );
    element.onclick = () => attempt(() => session.showLine(moves));
    return element;
  };
  const lines = [
    ...(moves.length === 0 && line.length > 0 ? [row(proof, line)] : []),
    ...moves.slice(0, remarks.includes("settled") ? 2 : 8).map((move) => row(proof, move === line[0] ? line : [move])),
    ...failures.map((failure) => row(failure, failure.moves)),
  ];
  const nodes = t(proof.result === "unknown" ? "proof.searched" : "proof.proved", { nodes: compact(proof.nodes) });
  return [
    html(
      "div",
      { class: "proof-verdict", "data-result": proof.result },
      html("b", {}, findingText(game, proof)),
      html("small", {}, nodes),
      ...remarks.map((key) => html("p", {}, t(`proof.remark.${key}`))),
      guess &&
        html(
          "p",
          { id: "proof-guess" },
          t("proof.guess", { result: findingText(game, guess), move: moveName(guess.moves[0], proof.position) }),
        ),
    ),
    lines.length > 0 && html("div", { class: "proof-lines" }, ...lines),
    assumptions.length > 0 &&
      html(
        "div",
        { class: "proof-terms" },
        html("h3", {}, t("proof.assumed")),
        ...assumptions.map(({ key, side, signs }) =>
          html(
            "p",
            {},
            sample(signs[0], side),
            t(`proof.assumed.${key}`, { side: side < 0 ? "" : sideName(game, side), count: signs.length }),
          ),
        ),
      ),
  ];
}

/**
 * Draws a sign as the board does, for the legend.
 * @param {import("../types/position.js").Sign} sign
 * @param {number} side of the stone beneath it, or -1
 */
export const sample = (sign, side) =>
  svg(
    "svg",
    { viewBox: "-50 -50 100 100", "aria-hidden": true },
    side >= 0 && svg("circle", { r: 46, fill: `url(#stone-${side})` }),
    drawSign(sign, { name: "", x: 0, y: 0 }, undefined, side),
  );
