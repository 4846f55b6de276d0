// The row of a mistake's card with the solver's result after each of the two moves.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { openProof, sample } from "../panels/proof.js";
import { findingText } from "../proof/result.js";
import { lineButton, lineMode } from "./line.js";

/**
 * @import {Child} from "../dom.js"
 * @import {GameScreen} from "../game/screen.js"
 * @import {Mistake, MistakeProof, ProofAnswer, ProvedLine} from "../types/mistake.js"
 */

/**
 * Marks the stones that a proof is about.
 * @param {MistakeProof | null | undefined} proof
 */
export const groupSigns = (proof) => (proof?.group ?? []).map((cell) => ({ shape: "triangle", cell }));

/** @type {(screen: GameScreen, mistake: Mistake, found: import("./findings.js").Found, busy: boolean) => Child[]} */
export function proofView(screen, mistake, { explanation, answer }, busy) {
  if (!answer) {
    return [busy && explanation?.provable && html("span", { class: "faint" }, t("proof.proving"))];
  }
  const { proof } = answer;
  if (!proof) {
    return [];
  }

  const { game } = screen.nodeView;
  const group = proof.group && t("mistake.group", { side: sideName(game, proof.owner) });
  const heading = html(
    "p",
    { "data-proved": String(proof.proved) },
    proof.proved ? html("b", {}, t("mistake.proved")) : t("mistake.unproved"),
    group && ` · ${group}`,
  );
  // Without a proof the tab may as well choose its own region, and take longer.
  const question = proof.group && { group: proof.group, region: proof.proved ? proof.region : undefined };
  const link = button("openProof", () => openProof(screen, nodeToAsk(mistake, proof), question));
  // Half a group's proof may owe more to its region than to the move, but a mate is a mate.
  const { better, played } = proof;
  const isFound = (/** @type {ProvedLine} */ { result }) => result !== "unknown" && result !== "none";
  const hasResults = proof.proved || (!proof.group && [better, played].some(isFound));
  return [
    heading,
    link,
    hasResults && resultView(screen, mistake, answer, "better", better),
    hasResults && resultView(screen, mistake, answer, "played", played),
    hasResults && !!proof.group && assumptionsView(screen, proof),
  ];
}

/**
 * Says what a group's proof assumes: as the key to the board's signs while one of its lines is there.
 * @type {(screen: GameScreen, proof: MistakeProof) => HTMLElement}
 */
function assumptionsView({ mode }, { better, played }) {
  const shown = new Map([
    [lineMode("proof-better"), better],
    [lineMode("proof-played"), played],
  ]).get(mode?.name ?? "");
  const keys = shown?.assumptions
    ?.filter(({ key }) => key !== "target")
    .map(({ key, side, signs }) => html("span", {}, sample(signs[0], side), t(`mistake.assumed.${key}`)));
  return html("small", { class: "assumed faint" }, ...(keys ?? [t("mistake.assumed")]));
}

/**
 * The Proof tab asks about the side to move. A mate or a win of the mover's is found before the mistake,
 * and a group's status or the opponent's mate after it.
 * @type {(mistake: Mistake, proof: MistakeProof) => number}
 */
const nodeToAsk = (mistake, { group, better }) =>
  !group && better.side === mistake.side ? mistake.parent : mistake.node;

/** @type {(screen: GameScreen, mistake: Mistake, answer: ProofAnswer, role: string, line: ProvedLine) => HTMLElement} */
function resultView(screen, mistake, answer, role, line) {
  const result = resultText(screen.nodeView.game, line);
  const signs = line.assumptions?.flatMap((assumption) => assumption.signs);
  const shown = { name: `proof-${role}`, title: result, node: mistake.parent, moves: line.moves, signs };
  return lineButton(screen, shown, html("b", {}, moveName(line.moves[0], answer)), ` ${result}`);
}

/** @type {(game: string, line: ProvedLine) => string} */
function resultText(game, line) {
  const { result, side, plies = 0 } = line;
  if (result.startsWith("mate")) {
    return t(`mistake.result.${result}`, { side: sideName(game, side), plies });
  }
  return game === "go" ? t(`proof.short.${result}`) : findingText(game, line);
}
