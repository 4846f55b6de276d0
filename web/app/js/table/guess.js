// Guess-the-move: the moves to come are hidden, and the person plays one side's.

import { pause } from "../api.js";
import { attempt, button } from "../controls.js";
import { moveName, sideName, t } from "../words.js";

/** @param {import("./table.js").Table} table */
export async function guess(table) {
  await table.settle();
  if (table.frame.node === table.frame.end) {
    await table.go(table.frame.root);
  }
  const next = () => table.frame.line[table.index + 1];
  let side = next()?.move ? next().side : table.frame.position.to_play;
  let [right, total, remark, waiting] = [0, 0, "", false];

  /** Plays on to the next move of the person's side. */
  async function advance(first = false) {
    waiting = true;
    try {
      for (; table.mode === mode && next() && (first || next().side !== side || !next().move); first = false) {
        await pause(first ? 0 : 600);
        await (table.mode === mode && table.go(next().id));
      }
    } finally {
      waiting = false;
    }
  }

  /** @param {string} move */
  async function answer(move) {
    const played = next()?.move;
    const { legal, to_play } = table.frame.position;
    if (waiting || !played) {
      return table.update();
    }
    if (move && !legal.includes(move)) {
      table.update();
      return table.variation([move]); // which says why it is refused
    }
    total++;
    right += Number(move === played);
    remark = move === played ? t("guess.right") : t("guess.wrong", { move: moveName(played) });
    table.board.setSigns(
      "guess",
      move && move !== played ? [table.board.moveSign(move, { tone: "bad", strength: 0.55 }, to_play)] : [],
    );
    await advance(true);
  }

  /** @type {import("./table.js").Mode} */
  const mode = {
    name: "guess",
    secret: true,
    status: () =>
      [
        remark,
        next() ? t("guess.ask", { side: sideName(table.frame.game, side) }) : t("guess.end"),
        total > 0 ? t("guess.score", { right, total }) : "",
      ].join(" "),
    actions: () => [
      ...(table.frame.position.legal.includes("pass") ? [button("pass", () => answer("pass"), { icon: "pass" })] : []),
      button("show", () => answer(""), { disabled: !next() }),
      button("otherSide", () => {
        side = 1 - side;
        return waiting || advance();
      }),
      button("done", () => table.setMode(), { primary: true }),
    ],
    onMove: (move) => attempt(() => answer(move)),
    leave: () => table.board.setSigns("guess", []),
  };
  table.setMode(mode);
  await advance();
}
