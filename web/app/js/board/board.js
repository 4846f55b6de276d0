// A board on the page. It draws the positions that the server sends, and knows no rules.

import { html, svg } from "../dom.js";
import { t } from "../i18n.js";
import { layoutEvents, standsBeside } from "../layout.js";
import { settingEvents, settings } from "../settings.js";
import { BoardInput } from "./input.js";
import { drawSign } from "./markup.js";
import { pieces } from "./pieces.js";
import { stones } from "./stones.js";
import { at, square } from "./surface.js";

/**
 * @typedef {import("../types/position.js").Position} Position
 * @typedef {import("../types/position.js").Sign} Sign
 * @typedef {import("./surface.js").Place} Place
 * @typedef {import("./surface.js").Man} Man
 */

export const styles = { stones, pieces };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {((move: string) => void) | undefined} Takes the person's moves, illegal ones too. */
  onMove;
  /** @type {((cell: string, event: MouseEvent | KeyboardEvent) => void) | undefined} Takes clicks in place of onMove. */
  onCell;
  /** @type {((cells: string[]) => void) | undefined} Takes the cells of a dragged rectangle. */
  onRegion;
  /** @type {((from: string, to: string) => void) | undefined} Takes a drag between two cells, in place of onRegion. */
  onDrag;
  /** The sign that follows such a drag: "arrow" or "line". */
  dragShape = "arrow";
  /** @type {((cell: string) => void) | undefined} Told of the cell under the mouse, or "". */
  onHover;
  /** @type {{cell: string, follow: () => void} | undefined} A marked cell on which a click is no move of the side to play. */
  suggestion;

  game = "";
  flipped = false;
  style = stones;
  /** @type {Position | undefined} */
  position;
  /** @type {Map<string, Place>} */
  places = new Map();
  /** @type {Map<string, Man & {key: string, element: SVGElement}>} */
  men = new Map();

  #shape = "";
  /** @type {Map<string, {signs: Sign[], element: SVGElement}>} */
  #layers = new Map();
  /** The wood is a picture of its own, so that a move does not repaint it. */
  #ground = svg("svg", { class: "ground", "aria-hidden": true });
  #highlights = svg("g");
  #tints = svg("g", { class: "tints" });
  #men = svg("g", { class: "men" });
  #status = svg("g");
  #signs = svg("g", { class: "layers" });
  #targets = svg("g");

  /** @param {AbortSignal} signal ends the board's life */
  constructor(signal) {
    this.input = new BoardInput(this);
    this.svg = /** @type {SVGSVGElement} */ (
      svg(
        "svg",
        { role: "application", tabindex: 0, "aria-label": t("board.label") },
        svg("g", { "aria-hidden": true }, this.#highlights, this.input.under, this.#tints, this.#men),
        svg("g", { "aria-hidden": true }, this.#status, this.#signs, this.input.over, this.#targets),
      )
    );
    this.element = html("div", { class: "board" }, this.#ground, this.svg);
    this.input.listen(signal);
    const redraw = () => this.position && this.show(this.position);
    settingEvents.addEventListener("change", redraw, { signal });
    layoutEvents.addEventListener("change", redraw, { signal });
  }

  /**
   * @param {Position} position
   * @param {boolean} animate whether its last move is seen to be made
   */
  show(position, animate = false) {
    const { view, last, to_play } = position;
    const moved = position.position !== this.position?.position;
    this.position = position;
    this.#lay(view);

    const { from, to } = last ? this.style.ends(last, 1 - to_play) : {};
    const cells = new Map(view.cells.map((cell) => [cell.name, cell]));
    for (const place of this.places.values()) {
      const { hand, name } = place;
      const count = hand && (view.hands[hand.side] ?? []).filter((kind) => kind === hand.kind).length;
      const origin = name === to && from ? this.places.get(from) : undefined;
      this.#put(place, hand ? { ...hand, count } : cells.get(name), animate && !calm.matches, origin);
    }

    /** @type {(name: string, cell?: string) => SVGElement[]} */
    const lit = (name, cell = "") => {
      const place = this.places.get(cell);
      return place && !place.hand ? [square(name, place)] : [];
    };
    const checked = view.cells.find((cell) => cell.check);
    this.#highlights.replaceChildren(
      ...(from ? [from, to].flatMap((cell) => lit("last", cell)) : []),
      ...lit("check", checked?.name),
    );

    const owned = view.cells.filter((cell) => cell.owner >= 0 && (cell.side < 0 || cell.dead));
    this.#status.replaceChildren(
      ...this.#draw([
        ...(to && !from ? [{ shape: "latest", cell: to }] : []),
        ...(position.barred ?? []).map((cell) => ({ shape: "square", cell, tone: "bad" })),
        ...owned.map(({ name, owner }) => ({ shape: "owner", cell: name, tone: owner ? "white" : "black" })),
      ]),
    );
    for (const { signs, element } of this.#layers.values()) {
      element.replaceChildren(...this.#draw(signs));
    }
    this.#uncover();
    this.input.refresh(moved);
  }

  /**
   * Replaces the signs of one layer. Layers made later are drawn on top.
   * @param {string} name
   * @param {Sign[]} signs
   * @param {{tint?: boolean}} options a tint lies on the wood, beneath the men
   */
  setSigns(name, signs, { tint = false } = {}) {
    const parent = tint ? this.#tints : this.#signs;
    const element = this.#layers.get(name)?.element ?? parent.appendChild(svg("g", { "data-layer": name }));
    this.#layers.set(name, { signs, element });
    element.replaceChildren(...this.#draw(signs));
    this.#uncover();
  }

  /** Hides the lesser of two signs in the middle of a cell: a mark beats a move's number, which beats a dot. */
  #uncover() {
    const lesser = ["latest", "grade-dot", "number"];
    const drawn = [...this.svg.querySelectorAll(".sign[data-centred]")].map((element) => {
      const rank = lesser.findIndex((shape) => element.classList.contains(shape));
      return { element, cell: element.getAttribute("data-at"), rank: rank < 0 ? lesser.length : rank };
    });
    const top = new Map(drawn.toSorted((a, b) => a.rank - b.rank).map(({ cell, rank }) => [cell, rank]));
    for (const { element, cell, rank } of drawn) {
      element.classList.toggle("covered", rank !== top.get(cell));
    }
  }

  /**
   * Returns the sign for a move: a disc where a stone goes, or an arrow for a piece.
   * @param {string} move
   * @param {Omit<Sign, "shape" | "cell">} look
   * @returns {Sign}
   */
  moveSign(move, look, side = this.position?.to_play ?? 0) {
    const { from, to } = this.style.ends(move, side);
    return from ? { shape: "arrow", cell: from, to, ...look } : { shape: "disc", cell: to, ...look };
  }

  /**
   * Puts the man of a legal move in its place at once. The server's answer brings the rest.
   * @param {string} move
   * @param {boolean} slide
   */
  anticipate(move, slide) {
    const side = this.position?.to_play ?? 0;
    const { from = "", to } = this.style.ends(move, side);
    const [origin, target] = [this.places.get(from), this.places.get(to)];
    if (target) {
      const kind = this.men.get(from)?.kind;
      this.#put(target, { side, kind: move.endsWith("+") ? `+${kind}` : kind }, slide && !calm.matches, origin);
    }
    if (origin && !origin.hand) {
      this.#put(origin, undefined, false);
    }
  }

  /**
   * Returns the cells of the rectangle between two, from its top left.
   * @param {Place} a
   * @param {Place} b
   */
  between(a, b) {
    const inside = (/** @type {Place} */ { x, y, hand }) =>
      !hand && (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
    return [...this.places.values()].filter(inside).map(({ name }) => name);
  }

  flip() {
    this.flipped = !this.flipped;
    if (this.position) {
      this.show(this.position);
    }
  }

  /** @param {import("../types/position.js").View} view */
  #lay(view) {
    const look = { flipped: this.flipped, wide: standsBeside() };
    const shape = JSON.stringify([view.style, view.columns, view.rows, look, settings.pieces]);
    if (shape === this.#shape) {
      return;
    }
    this.#shape = shape;
    this.style = styles[view.style];
    const { box, ground, places } = this.style.lay(view, look);
    this.places = new Map(places.map((place) => [place.name, place]));
    for (const picture of [this.#ground, this.svg]) {
      picture.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    }
    this.element.dataset.style = view.style;
    this.element.style.setProperty("--aspect", String(box.width / box.height));
    // A badge is about as large on the screen however many lines there are.
    this.element.style.setProperty("--pin", String(Math.min(0.2 + view.columns.length / 20, 1.1)));
    // Stones that filled the cells of a very small board would be huge.
    this.element.classList.toggle("small", view.cells.length < 36);
    this.#ground.replaceChildren(...ground);
    this.#targets.replaceChildren(
      ...places.map((place) => {
        const target = square("target", place);
        target.dataset.cell = place.name;
        return target;
      }),
    );
    this.#men.replaceChildren();
    this.men.clear();
  }

  /**
   * @param {Place} place
   * @param {Man | undefined} man
   * @param {boolean} animate
   * @param {Place} [origin]
   */
  #put(place, man, animate, origin) {
    const key = man && man.side >= 0 ? [man.side, man.kind, man.dead, man.count].join() : undefined;
    const old = this.men.get(place.name);
    if (old?.key === key) {
      return;
    }
    this.men.delete(place.name);
    if (old && animate && this.style === stones) {
      old.element.removeAttribute("data-at");
      old.element.classList.add("taken");
      setTimeout(() => old.element.remove(), 600);
    } else {
      old?.element.remove();
    }
    if (man && key) {
      const figure = this.style.man(man, this.flipped);
      const element = this.#men.appendChild(svg("g", { transform: at(place), "data-at": place.name }, figure));
      this.men.set(place.name, { ...man, key, element });
      if (animate && origin) {
        const start = `translate(${origin.x - place.x}px, ${origin.y - place.y}px)`;
        figure.animate({ transform: [start, "none"] }, { duration: 170, easing: "ease-out" });
      }
    }
  }

  /** @param {Sign[]} signs */
  #draw(signs) {
    return signs.flatMap((sign) => {
      const place = this.places.get(sign.cell);
      const beneath = this.style === stones ? this.men.get(sign.cell)?.side : undefined;
      // A piece's face must stay legible, so its number goes on its shoulder.
      const shown = this.style === pieces && sign.shape === "number" ? { ...sign, shape: "tag", tone: "black" } : sign;
      return place ? drawSign(shown, place, this.places.get(sign.to ?? ""), beneath ?? -1) : [];
    });
  }
}
