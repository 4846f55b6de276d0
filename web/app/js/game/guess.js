// Guess-the-move: the moves to come are hidden, and the person plays one side's.

import { pause } from "../api.js";
import { attempt, button } from "../controls.js";
import { sideName, t } from "../i18n.js";
import { moveName } from "../notation.js";

/** @param {import("./screen.js").GameScreen} screen */
export async function guess(screen) {
  await screen.whenLoaded();
  if (screen.nodeView.node === screen.nodeView.end) {
    await screen.go(screen.nodeView.root);
  }
  const next = () => screen.nodeView.line[screen.index + 1];
  let side = next()?.move ? next().side : screen.nodeView.position.to_play;
  let [right, total, remark, waiting] = [0, 0, "", false];

  /** Plays on to the next move of the person's side. */
  async function advance(first = false) {
    waiting = true;
    try {
      for (; screen.mode === mode && next() && (first || next().side !== side || !next().move); first = false) {
        await pause(first ? 0 : 600);
        await (screen.mode === mode && screen.go(next().id));
      }
    } finally {
      waiting = false;
    }
  }

  /** @param {string} move */
  async function answer(move) {
    const played = next()?.move;
    const { legal, to_play } = screen.nodeView.position;
    if (waiting || !played) {
      return screen.update();
    }
    if (move && !legal.includes(move)) {
      screen.update();
      return screen.variation([move]); // which says why it is refused
    }
    total++;
    right += Number(move === played);
    remark =
      move === played ? t("guess.right") : t("guess.wrong", { move: moveName(played, screen.nodeView.position) });
    screen.board.setSigns(
      "guess",
      move && move !== played ? [screen.board.moveSign(move, { tone: "bad", strength: 0.55 }, to_play)] : [],
    );
    await advance(true);
  }

  /** @type {import("./screen.js").Mode} */
  const mode = {
    name: "guess",
    hidesAnswers: true,
    status: () =>
      [
        remark,
        next() ? t("guess.ask", { side: sideName(screen.nodeView.game, side) }) : t("guess.end"),
        total > 0 ? t("guess.score", { right, total }) : "",
      ].join(" "),
    actions: () => [
      ...(screen.nodeView.position.legal.includes("pass")
        ? [button("pass", () => answer("pass"), { icon: "pass" })]
        : []),
      button("show", () => answer(""), { disabled: !next() }),
      button("otherSide", () => {
        side = 1 - side;
        return waiting || advance();
      }),
      button("done", () => screen.setMode(), { primary: true }),
    ],
    onMove: (move) => attempt(() => answer(move)),
    leave: () => screen.board.setSigns("guess", []),
  };
  screen.setMode(mode);
  await advance();
}
