// Confining live analysis to a region of the board, or to one move. Only the first move of each line is confined.

import { button, notify } from "../controls.js";
import { html, redraw } from "../dom.js";
import { percent, t } from "../i18n.js";
import { cellName, moveName } from "../notation.js";

/**
 * @import {GameScreen} from "../game/screen.js"
 * @import {Candidate} from "../types/review.js"
 */

/** A drag over fewer cells may be a slip of the hand, unless a region has been asked for. */
const leastUnaskedRegion = 4;

export class Confinement {
  /** The buttons that confine the analysis, or else what it is confined to, with the button that frees it. */
  element = html("div", { id: "confinement" });
  /** @type {string[]} The region's cells, from one corner to the other. It lasts from move to move. */
  #region = [];
  /** The one move that is asked about, while its position is shown. */
  #asked = "";
  /** @type {Candidate | undefined} The best move of a free analysis of the position. */
  #best;
  #position = "";
  #comparison = html("span");

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** The first moves to analyse, or undefined for all. */
  get moves() {
    const { board, nodeView } = this.screen;
    const { legal, to_play: side } = nodeView.position;
    if (this.#asked) {
      return [this.#asked];
    }
    if (this.#region.length === 0) {
      return undefined;
    }
    return legal.filter((move) => this.#region.includes(board.style.ends(move, side).to));
  }

  /**
   * Follows the screen.
   * @param {boolean} shown whether the analysis is
   * @param {string} position which is the same for as long as the analysis would be
   */
  update(shown, position) {
    const { screen } = this;
    if (position !== this.#position) {
      this.#position = position;
      this.#asked = "";
      this.#best = undefined;
    }
    if (!screen.analysing || !this.#region.every((cell) => screen.board.places.has(cell))) {
      this.#region = [];
      this.#asked = "";
    }

    // Where pieces are dragged, a drag makes a region only when one has been asked for.
    const dragsRegions = shown && !screen.live && screen.nodeView.position.view.style === "stones";
    const handler = dragsRegions ? this.#onUnaskedRegion : undefined;
    screen.regionHandlers.set("analysis", handler);
    if (screen.panel === "analysis" && !screen.mode) {
      screen.board.onRegion = handler;
    }

    const cells = shown && this.#region.length > 0 ? screen.nodeView.position.view.cells : [];
    const outside = cells.filter(({ name }) => !this.#region.includes(name));
    const shade = outside.map(({ name }) => ({ shape: "fill", cell: name, tone: "black", strength: 0.22 }));
    screen.board.setSigns("region", shade);
    const subject = [shown, screen.analysing, this.#region, this.#asked, this.moves?.length === 0];
    redraw(this.element, subject, () => (shown || !screen.analysing ? this.#view() : []));
  }

  /**
   * Takes note of the engine's best move, and says how a confined one compares with the free one.
   * @param {Candidate} [candidate]
   */
  compare(candidate) {
    this.#comparison.textContent = "";
    if (!this.moves) {
      this.#best = candidate ?? this.#best;
    } else if (candidate && this.#best && candidate.move !== this.#best.move) {
      const best = moveName(this.#best.move, this.screen.nodeView.position);
      const loss = shortfall(this.#best, candidate);
      this.#comparison.textContent = ` ${loss ? t("confine.worse", { loss, best }) : t("confine.asGood", { best })}`;
    }
  }

  #view() {
    if (!this.#asked && this.#region.length === 0) {
      const region = button("confineRegion", () => this.#chooseRegion());
      const move = button("confineMove", () => this.#chooseMove());
      return [html("div", { class: "row chips" }, region, move)];
    }
    const clear = button("unconfine", () => this.#confine([]), { icon: "close", label: t("do.clear") });
    return [html("div", { class: "row confined" }, html("p", {}, this.#description(), this.#comparison), clear)];
  }

  #description() {
    if (this.#asked) {
      return t("confine.move", { move: moveName(this.#asked, this.screen.nodeView.position) });
    }
    if (this.moves?.length === 0) {
      return t("confine.empty");
    }
    return t("confine.region", { from: cellName(this.#region[0]), to: cellName(this.#region.at(-1) ?? "") });
  }

  /** @param {string[]} cells */
  #onUnaskedRegion = (cells) => {
    if (cells.length >= leastUnaskedRegion) {
      this.#confine(cells);
    }
  };

  #chooseRegion() {
    this.#choose("confineRegion", {
      onRegion: (cells) => this.#confine(cells),
      onCell: (cell) => this.#confine(this.screen.board.places.get(cell)?.hand ? [] : [cell]),
    });
  }

  #chooseMove() {
    const { screen } = this;
    /** @param {string} move */
    const onMove = (move) => {
      if (screen.nodeView.position.legal.includes(move)) {
        this.#confine([], move);
      } else {
        notify(t("confine.illegal"));
      }
    };
    const mayPass = screen.nodeView.position.legal.includes("pass");
    this.#choose("confineMove", { onMove }, mayPass ? [button("pass", () => onMove("pass"), { icon: "pass" })] : []);
  }

  /**
   * Hands the board over to a choice. The analysis goes on meanwhile, so that there is a best move to compare with.
   * @param {string} name
   * @param {Partial<import("../game/screen.js").Mode>} handlers
   * @param {HTMLElement[]} buttons
   */
  #choose(name, handlers, buttons = []) {
    const { screen } = this;
    const actions = [...buttons, button("cancel", () => screen.setMode())];
    screen.analysing = true;
    screen.setMode({ name, status: () => t(`status.${name}`), actions: () => actions, ...handlers });
  }

  /** @param {string[]} region */
  #confine(region, asked = "") {
    this.#region = region;
    this.#asked = asked;
    this.screen.setMode();
  }
}

/**
 * Returns in words what a candidate gives up against the best, or "" if that rounds to nothing.
 * @type {(best: Candidate, candidate: Candidate) => string}
 */
function shortfall(best, candidate) {
  if (best.lead !== undefined && candidate.lead !== undefined) {
    const points = (best.lead - candidate.lead).toFixed(1);
    return Number(points) > 0 ? t("network.points", { points }) : "";
  }
  const chance = best.winrate - candidate.winrate;
  return Math.round(100 * chance) > 0 ? percent(chance) : "";
}
