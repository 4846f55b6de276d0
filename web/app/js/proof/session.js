// One question to a prover, from choosing a group to trying moves. It borrows the screen's board, and changes no game.

import { pause, post } from "../api.js";
import { playMoveSound } from "../board/sound.js";
import { attempt, button } from "../controls.js";
import { sideName, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { drawWithField, findingText, inLine, numbered, stillApply } from "./result.js";

/**
 * @typedef {import("../types/position.js").Position} Position
 * @typedef {import("../types/position.js").Sign} Sign
 * @typedef {import("./result.js").Finding & {moves: string[]}} Line
 * @typedef {Line & {line: string[], failures: Line[], guess?: Line, remarks: string[], terms: unknown, nodes: number,
 *   assumptions: {key: string, side: number, signs: Sign[]}[], position: Position}} Proof
 * @typedef {{group?: string[], region?: string[], goal?: string}} Question
 * @typedef {{moves: string[], position: Position, text: string}} Try
 *   The board after some moves, with what there is to say about them.
 */

const [usualTime, longestTime] = [5000, 120_000];
const stepDelay = 380;

/** What may be asked of some stones, and whether that takes two groups. */
export const goals = new Map([
  ["life", false],
  ["capture", false],
  ["connect", true],
  ["race", true],
]);

export class ProofSession {
  /** @type {Question | undefined} It is missing while the person chooses. */
  question;
  /** @type {Proof | undefined} */
  proof;
  /** @type {Try[]} */
  tries = [];
  /** The first move of the line that is being shown. */
  lineShown = "";
  busy = false;
  /** One of {@link goals}. */
  goal = "life";
  /** The first corner of a region, or the first stone of a question about two groups. */
  #corner = "";
  #awaitsStone = false;
  #time = usualTime;
  #running = new AbortController();

  /**
   * @param {import("../game/screen.js").GameScreen} screen
   * @param {boolean} picks whether a group or a region must be chosen
   */
  constructor(screen, picks) {
    const { id, node, game, position } = screen.nodeView;
    this.screen = screen;
    this.picks = picks;
    this.question = picks ? undefined : {};
    this.game = game;
    /** @type {(route: string, question: object, signal: AbortSignal) => Promise<any>} */
    this.post = (route, question, signal) => post(`games/${id}/${route}`, { ...question, node }, signal);
    this.origin = position;
    this.first = position.to_play;
    /** @type {import("../game/screen.js").Mode} */
    this.mode = {
      name: "proof",
      status: () => this.#status(),
      actions: () => this.#actions(),
      leave: () => {
        this.#running.abort();
        this.#draw([]);
      },
    };
  }

  /** @param {Question} [question] if the stones are chosen already */
  begin(question) {
    this.screen.setMode(this.mode);
    if (this.picks && !question) {
      this.#choose();
    } else {
      attempt(() => this.#ask(question ?? {}));
    }
  }

  /** @param {number} side */
  async start(side) {
    this.first = side;
    if (this.question) {
      await this.#ask(this.question, this.#time);
    }
    this.#show();
  }

  /** @param {string} goal */
  setGoal(goal) {
    this.goal = goal;
    this.#choose();
  }

  /** @param {string[]} moves */
  showLine(moves) {
    return this.#run(async (signal) => {
      this.tries = [];
      this.lineShown = moves[0];
      /** @type {Position[]} */
      const positions = await this.post("line", { first: this.first, moves }, signal);
      for (const [i, position] of positions.entries()) {
        const played = moves.slice(0, i + 1);
        const names = positions.slice(0, i + 1).map((after) => moveName(after.last ?? "", after));
        this.tries.push({ moves: played, position, text: names.join(" ") });
        this.#show(true);
        await pause(i + 1 < positions.length ? stepDelay : 0, signal);
        signal.throwIfAborted();
      }
    });
  }

  /**
   * Does one piece of work at a time: a new one ends the last, and so the server's search.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(work) {
    this.#stop();
    const { signal } = this.#running;
    this.busy = true;
    try {
      const done = work(AbortSignal.any([signal, this.screen.signal]));
      this.#show();
      await done;
    } finally {
      if (!signal.aborted) {
        this.busy = false;
        if (!this.proof && !this.picks) {
          this.screen.setMode(); // the question failed, and there is no other to choose
        }
        this.question = this.proof && this.question;
        this.#show();
      }
    }
  }

  #stop() {
    this.#running.abort();
    this.#running = new AbortController();
    this.busy = false;
    this.lineShown = "";
  }

  #choose() {
    this.#stop();
    [this.question, this.proof, this.tries, this.#corner] = [undefined, undefined, [], ""];
    this.#show();
  }

  /** @param {Question} question */
  #ask(question, milliseconds = usualTime) {
    [this.question, this.proof, this.tries, this.#corner, this.#time] = [question, undefined, [], "", milliseconds];
    return this.#run(async (signal) => {
      const goal = this.goal === "life" ? undefined : this.goal;
      this.proof = await this.post("prove", { goal, ...question, first: this.first, milliseconds }, signal);
    });
  }

  /**
   * A stone stands for its group. An empty point, or any with Shift, is a corner of a region.
   * @type {(cell: string, event: MouseEvent | KeyboardEvent) => Promise<void> | void}
   */
  #pick(cell, event) {
    const { places, men } = this.screen.board;
    const [a, b] = [places.get(this.#corner), places.get(cell)];
    if (a && this.#awaitsStone) {
      return men.has(cell) && a !== b ? this.#ask({ group: [this.#corner, cell] }) : this.#choose();
    }
    if (a && b && a !== b) {
      const inside = [...places.values()].filter(
        ({ x, y }) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0,
      );
      return this.#ask({ region: inside.map(({ name }) => name) });
    }
    const isGroup = !a && men.has(cell) && !event.shiftKey;
    if (isGroup && !goals.get(this.goal)) {
      return this.#ask({ group: [cell] });
    }
    this.#awaitsStone = isGroup;
    this.#corner = a ? "" : cell;
    this.#show();
  }

  /** @param {string} move */
  #try(move) {
    const before = this.tries.at(-1) ?? { moves: [], position: this.proof?.position ?? this.origin };
    const moves = [...before.moves, move];
    return this.#run(async (signal) => {
      const request = { first: this.first, terms: this.proof?.terms, moves, milliseconds: this.#time };
      const reply = await this.post("try", request, signal);
      const [after, answered] = reply.positions;
      const mover = before.position.to_play;
      const values = {
        move: moveName(move, before.position),
        result: findingText(this.game, reply),
        side: sideName(this.game, 1 - mover),
      };
      const hopeless = mover === this.first ? this.proof?.moves.length === 0 : true;
      const same = reply.result === this.proof?.result || reply.result.startsWith("mate");
      const key =
        reply.result === "unknown" ? "unknown" : !reply.right ? "wrong" : hopeless || !same ? "plain" : "right";
      const text = t(`proof.try.${key}`, values);
      const tried = { moves, position: after, text };
      this.tries.push(tried);
      this.#show(true);
      playMoveSound();
      if (answered) {
        await pause(stepDelay, signal);
        signal.throwIfAborted();
        Object.assign(tried, { moves: [...moves, answered.last], position: answered });
        this.#show(true);
        playMoveSound();
      } else if (key !== "unknown" && this.picks) {
        tried.text += ` ${t("proof.try.rest", values)}`;
      }
    });
  }

  /** @param {number} kept the tries to keep */
  #takeBack(kept) {
    this.#stop();
    this.tries = this.tries.slice(0, kept);
    this.#show();
  }

  #status() {
    if (!this.question) {
      const next = this.#awaitsStone ? "proof.second" : "proof.corner";
      return t(this.#corner ? next : `proof.pick.${this.game}`);
    }
    if (!this.proof) {
      return t("proof.proving");
    }
    const [result, side] = [findingText(this.game, this.proof), sideName(this.game, this.first)];
    return this.tries.at(-1)?.text ?? (this.origin.outcome ? result : t("proof.invite", { result, side }));
  }

  #actions() {
    const { proof, question, tries } = this;
    const open = !!proof && ["unknown", "mate-within"].includes(proof.result) && !proof.remarks.includes("rim");
    const longer = open && this.#time < longestTime && tries.length === 0;
    const again = () => this.#ask(this.question ?? {}, Math.min(5 * this.#time, longestTime));
    const none = tries.length === 0;
    return [
      ...(longer ? [button("longer", again, { label: t("proof.longer") })] : []),
      ...(proof && !longer
        ? [
            button("takeBack", () => this.#takeBack(-1), { icon: "undo", label: t("do.undo"), disabled: none }),
            button("rewind", () => this.#takeBack(0), {
              icon: "first",
              bare: true,
              label: t("proof.rewind"),
              disabled: none,
            }),
          ]
        : []),
      ...(question && this.picks ? [button("another", () => this.#choose(), { label: t("proof.another") })] : []),
      button("done", () => this.screen.setMode(), { primary: true }),
    ];
  }

  /** @param {Sign[]} signs */
  #draw(signs) {
    drawWithField(this.screen.board, "proof", signs);
  }

  #show(animate = false) {
    const { screen, mode, question, proof, busy } = this;
    if (screen.mode !== mode) {
      return;
    }
    const tried = this.tries.at(-1);
    const position = tried?.position ?? proof?.position ?? this.origin;
    mode.position = { ...inLine(position), signs: [] };
    mode.onMove = proof && !busy ? (move) => attempt(() => this.#try(move)) : undefined;
    mode.onCell = question ? undefined : (cell, event) => attempt(() => this.#pick(cell, event));
    mode.onRegion = question ? undefined : (region) => attempt(() => this.#ask({ region }));
    if (!busy || !proof || animate || this.lineShown) {
      screen.update(animate); // otherwise the stone just placed would vanish until its answer comes
    } else {
      screen.board.onMove = undefined;
    }

    const chosen = [this.#corner, ...(proof ? [] : (question?.region ?? question?.group ?? []))];
    const numbers = numbered(tried?.moves ?? [], position);
    const assumed = proof?.assumptions.flatMap(({ signs }) => signs) ?? [];
    const offered = tried || !proof ? [] : proof.moves.slice(0, proof.remarks.includes("settled") ? 0 : undefined);
    this.#draw([
      ...chosen.map((cell) => ({ shape: "fill", cell, tone: "chosen" })),
      ...stillApply(assumed, this.origin, position, tried?.moves ?? []),
      ...offered.map((move) => screen.board.moveSign(move, { tone: "good", text: "✓" })),
      ...(proof?.guess && !tried ? [screen.board.moveSign(proof.guess.moves[0], { tone: "warn", text: "?" })] : []),
      ...numbers,
    ]);
  }
}
