// Working through one problem. The server judges each move and answers it.

import { pause, post, request } from "../api.js";
import { Board } from "../board/board.js";
import { playMoveSound } from "../board/sound.js";
import { attempt, button, confirmed, icon, isTyping } from "../controls.js";
import { html, redraw, refill, svg } from "../dom.js";
import { cost, sideName, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { printProblems } from "../print/dialog.js";
import { findingText, inLine, numbered } from "../proof/result.js";
import { cropped, edges, wholeOf, windowOn } from "./crop.js";
import { conditions, gameLink, isWorthSaying, playedText } from "./origin.js";
import { address, comesBack, meter, setName, tiles } from "./progress.js";

/**
 * @typedef {import("../types/position.js").Position} Position
 * @typedef {import("./progress.js").Progress} Progress
 * @typedef {{comment?: string, marks?: {kind: string, cell: string, to?: string, label?: string}[]}} Note
 * @typedef {Note & {moves: string[], position: Position, outcome: string,
 *   proved?: import("../proof/result.js").Finding, cost?: import("./origin.js").Cost}} Stage
 *   What the board and the card show. Its outcome is the server's, or "start", "thinking", "answer" or "unanswered".
 * @typedef {Note & {game: string, name?: string, key: string, goal?: string, plies?: number, whole?: boolean,
 *   position: Position, progress: Progress, origin?: import("./origin.js").Origin}} Shown
 */

// In milliseconds. Patience is how long a search may take before the page says so.
const replyDelay = 350;
const stepDelay = 700;
const patience = 400;

/**
 * @param {import("./progress.js").Place} asked
 * @param {boolean} reviewing whether the next problem is one that is due, from any set
 * @param {AbortSignal} signal
 */
export async function openProblem(asked, reviewing, signal) {
  /** @type {Shown} */
  const problem = await post("trainer/open", asked, signal);
  const place = { ...asked, key: problem.key };
  const player = problem.position.to_play;
  /** @type {Stage} */
  const start = { ...problem, moves: [], outcome: "start" };
  let [stage, progress] = [start, problem.progress];
  /** Whether the problem has been solved or failed at this sitting. */
  let again = false;
  /** Whether a try has ended, which one that nobody can judge does too. */
  let tried = false;
  let whole = false;
  let [running, busy] = [new AbortController(), false];

  const board = new Board(signal);
  const { game, plies, origin } = problem;
  /** Whether one move answers it, and the engine judges that. */
  const isMistake = problem.goal === "improve";
  const { style } = problem.position.view;
  const crops = style === "stones" && !problem.whole;
  const mayPass = crops || (isMistake && problem.position.legal.includes("pass"));
  board.game = game;
  board.flipped = style === "pieces" && player === 1;
  board.element.classList.toggle("cropped", crops);
  const sides = svg("g");
  board.svg.prepend(sides);
  const status = html("div", { id: "problems-status", role: "status" });
  const comment = html("p", { id: "problems-comment" });
  const actions = html("div", { class: "row actions" });
  const list = html("section", { class: "card panels" });

  /**
   * Does one thing at a time: a new one ends the last.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async function run(work) {
    running.abort();
    running = new AbortController();
    const mine = AbortSignal.any([signal, running.signal]);
    [busy, board.onMove] = [true, undefined];
    const slow = setTimeout(() => mine.aborted || refill(status, t("trainer.outcome.thinking")), patience);
    status.addEventListener("shown", () => clearTimeout(slow), { once: true });
    try {
      await work(mine);
    } finally {
      if (!mine.aborted) {
        busy = false;
        show(stage);
      }
    }
  }

  /** @param {string} move */
  const play = (move) =>
    run(async (signal) => {
      const moves = [...stage.moves, move];
      const played = await post("trainer/play", { ...place, moves, again }, signal);
      tried ||= played.outcome !== "going";
      again ||= played.outcome !== "going" && played.outcome !== "unjudged";
      const [after, answered, ...refuted] = played.positions;
      playMoveSound();
      if (answered) {
        show({ ...stage, marks: [], proved: undefined, moves, position: after }, true);
        await pause(replyDelay, signal);
        signal.throwIfAborted();
        playMoveSound();
      }
      progress = played.progress;
      show({ ...played, moves: answered ? [...moves, played.reply] : moves, position: answered ?? after }, true);
      for (const [i, position] of refuted.entries()) {
        await pause(stepDelay, signal);
        signal.throwIfAborted();
        playMoveSound();
        show({ ...stage, moves: [...stage.moves, played.refutation[i]], position }, true);
      }
    });

  const reveal = () =>
    run(async (signal) => {
      /** @type {{steps: (Note & {move: string})[], positions: Position[], progress: Progress}} */
      const answer = await post("trainer/answer", { ...place, again }, signal);
      tried = true;
      again ||= answer.steps.length > 0;
      progress = answer.progress;
      show({ ...start, outcome: answer.steps.length > 0 ? "answer" : "unanswered" });
      for (const [i, step] of answer.steps.entries()) {
        await pause(i ? stepDelay : replyDelay, signal);
        signal.throwIfAborted();
        const comment = [i > 0 && stage.comment, step.comment].filter(Boolean).join("\n");
        playMoveSound();
        const moves = [...stage.moves, step.move];
        show({ ...step, comment, moves, position: answer.positions[i], outcome: "answer" }, true);
      }
    });

  const retry = () => run(async () => show(start));

  function next() {
    const to = reviewing ? progress.next_due : progress.next;
    const following = !reviewing && place.number < progress.set.size && { ...place, number: place.number + 1 };
    const target = to || following;
    location.hash = target ? address(target, reviewing) : "#/trainer";
  }

  async function drop() {
    if (await confirmed("dropProblem")) {
      const to = await post("trainer/drop", place, signal);
      // The next problem may have this one's number, and so its address.
      history.replaceState(null, "", to ? address(to) : "#/trainer");
      dispatchEvent(new Event("hashchange"));
    }
  }

  const print = () => printProblems({ id: place.set, name: setName(progress.set), size: progress.set.size });

  async function study() {
    const body = await post("trainer/record", place, signal);
    const { id } = await (await request("import", { method: "POST", body, signal })).json();
    location.hash = `#/game/${id}`;
  }

  function toggleWhole() {
    whole = !whole;
    show(stage);
  }

  const pass = () => mayPass && board.onMove?.("pass");

  /** @type {Record<string, () => unknown>} */
  const keys = { r: retry, a: reveal, n: next, w: toggleWhole, p: pass };

  /** @param {Stage} now */
  function show(now, animate = false) {
    stage = now;
    const { position, moves, outcome, proved, marks = [] } = now;
    const window = whole || !crops ? wholeOf(position.view) : windowOn([start.position.view, position.view]);
    // After a failure the person may play on, and is refuted again.
    const goesOn = isMistake ? moves.length === 0 : ["start", "going", "wrong", "unanswered"].includes(outcome);
    const open = goesOn && position.to_play === player;
    board.onMove = open && !busy ? (move) => attempt(() => play(move)) : undefined;
    const drawnPosition = moves.length === 0 ? position : inLine(position);
    board.show({ ...drawnPosition, view: cropped(position.view, window) }, animate);
    redraw(sides, window, () => (crops ? edges(position.view, window) : []));
    const drawn = marks.map(({ kind, cell, to, label }) => ({ shape: kind, cell, to, text: label }));
    const marked = new Set(drawn.map(({ cell }) => cell));
    board.setSigns("markup", [...drawn, ...numbered(moves, position).filter(({ cell }) => !marked.has(cell))]);

    const ended = !["start", "going", "unanswered", "unjudged"].includes(outcome);
    status.dataset.outcome = outcome;
    status.dispatchEvent(new Event("shown"));
    refill(
      status,
      html("b", {}, outcome === "solved" && icon("check"), verdictText(now)),
      (ended || !crops) && proved && html("span", {}, t("trainer.proved", { result: findingText(game, proved) })),
      ended && !!origin?.played && html("span", {}, playedText(origin, start.position)),
      ended && !!progress.wait && html("span", {}, comesBack(progress.wait)),
    );
    comment.textContent = now.comment ?? "";
    const failed = outcome === "wrong" || outcome === "unlisted";
    const buttons = [
      button("retry", retry, { icon: "undo", primary: failed, disabled: moves.length === 0 }),
      button("answer", reveal, { icon: "hint", label: t("trainer.answer") }),
      button("next", next, { icon: "forward", primary: ended && !failed }),
    ];
    for (const [i, element] of buttons.entries()) {
      element.ariaKeyShortcuts = element.title = Object.keys(keys)[i].toUpperCase();
    }
    redraw(actions, [failed, ended, moves.length === 0], () => buttons);
    redraw(list, [progress, tried, whole], () => [
      meter(progress.set),
      tiles(progress, place.number),
      html(
        "div",
        { class: "row actions" },
        mayPass && button("pass", pass),
        crops && button("whole", toggleWhole, { pressed: whole, label: t("trainer.whole") }),
        !origin?.game && button("study", study, { icon: "edit", label: t("trainer.study"), disabled: !tried }),
        button("print", print),
        origin && button("dropProblem", drop, { icon: "remove" }),
      ),
    ]);
  }

  /** @param {Stage} now */
  function verdictText({ outcome, moves, position, cost: lost }) {
    if (lost && outcome === "wrong") {
      return t("trainer.loses", { cost: cost(lost) });
    }
    if (lost && isWorthSaying(lost)) {
      return t("trainer.close", { cost: cost(lost) });
    }
    if (outcome === "unjudged" && isMistake) {
      return t("trainer.unjudged");
    }
    if (outcome === "unjudged" && problem.goal && !crops) {
      // A mate or an endgame has no file to fall back on.
      return t("proof.try.unknown", { move: moveName(moves.at(-1) ?? "", position) });
    }
    return t(`trainer.outcome.${outcome}`);
  }

  document.addEventListener(
    "keydown",
    (event) => {
      const key = event.key.toLowerCase();
      if (Object.hasOwn(keys, key) && !isTyping(event) && !(event.ctrlKey || event.metaKey || event.altKey)) {
        attempt(keys[key]);
      }
    },
    { signal },
  );
  show(start);
  const title = `${setName(progress.set)} · ${place.number}`;
  return html(
    "div",
    { class: "screen simple problems-play" },
    board.element,
    html(
      "section",
      { class: "card game" },
      html("a", { class: "problems-back", href: "#/trainer" }, icon("back"), html("span", {}, title)),
      html(
        "h1",
        {},
        html("span", { class: `token ${style} side-${player}` }),
        t(`trainer.goal.${problem.goal ?? "play"}`, {
          side: game === "go" ? t(`trainer.side.${player}`) : sideName(game, player),
          plies: plies ?? 0,
        }),
      ),
      problem.name && html("p", { class: "faint", id: "problems-name" }, problem.name),
      origin && html("p", { class: "faint problems-origin" }, conditions(origin, problem.position), gameLink(origin)),
      status,
      actions,
      comment,
    ),
    list,
  );
}
