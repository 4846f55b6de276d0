// Input on a board: mouse, touch and keyboard.

import { announce, ask, isTyping } from "../controls.js";
import { html, svg } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { cellName } from "../notation.js";
import { drawSign } from "./markup.js";
import { at, square, unit } from "./surface.js";

/** @typedef {import("./surface.js").Place} Place */

/** @type {Record<string, number[]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A finger hides a cell narrower than this many pixels, so the first tap on one only aims. */
const fingerWidth = 26;

export class BoardInput {
  under = svg("g");
  over = svg("g");
  #selected = "";
  #hovered = "";
  #cursor = "";
  /** @type {{place: Place, again: boolean, reached?: Place, carried?: SVGElement} | undefined} */
  #press;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const surface = this.board.svg;
    surface.addEventListener("pointerdown", (event) => event.button === 0 && this.#down(event));
    surface.onpointermove = (event) => this.#drag(event);
    surface.onpointerup = (event) => this.#up(event);
    // A browser follows a tap with a click, which would press whatever the tap has brought up under the finger.
    surface.addEventListener("touchend", (event) => {
      if (event.cancelable) {
        event.preventDefault();
        if (document.activeElement instanceof HTMLElement && !document.activeElement.closest("dialog")) {
          document.activeElement.blur();
        }
      }
    });
    surface.onpointercancel = () => this.#release();
    surface.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#hover(""));
    surface.addEventListener("keyup", (event) => event.key === "Tab" && this.#steer([0, 0]));
    surface.addEventListener("blur", () => this.#hideCursor());
    document.addEventListener("keydown", (event) => this.#key(event), { signal, capture: true });
  }

  /** Whether the person is placing stones or moving pieces, rather than picking cells. */
  get #moving() {
    return !!this.board.onMove && !this.board.onCell;
  }

  /** Lists the legal moves with their places. */
  get #moves() {
    const { position, style } = this.board;
    return this.#moving && position
      ? position.legal.map((move) => ({ move, ...style.ends(move, position.to_play) }))
      : [];
  }

  /** @param {boolean} moved whether the position is a new one */
  refresh(moved = false) {
    const { places, position, style, flipped, svg: surface, onCell } = this.board;
    if (moved || !this.#moving) {
      this.#selected = "";
    }
    const moves = this.#moves;
    /** @type {(names: (string | undefined)[], draw: (place: Place) => SVGElement) => SVGElement[]} */
    const on = (names, draw) =>
      [...new Set(names)].flatMap((name) => {
        const place = places.get(name ?? "");
        return place ? draw(place) : [];
      });
    const origins = moves.map(({ from }) => from);
    const arrivals = moves.filter(({ from }) => from === this.#selected).map(({ to }) => to);
    const pointed = this.#cursor || this.#hovered;
    const suggested = pointed === this.board.suggestion?.cell;
    const aimed = !suggested && moves.some(({ from, to }) => !from && to === pointed) ? [pointed] : [];
    this.under.replaceChildren(
      ...on(this.#selected ? [] : origins, ({ x, y, hand }) =>
        svg("rect", { class: "movable", x: x - 14, y: y + (hand ? 37 : 45.5), width: 28, height: 3, rx: 1.5 }),
      ),
      ...on([this.#selected], (place) => square("selected", place)),
      ...on(aimed, (place) =>
        svg("g", { class: "ghost", transform: at(place) }, style.man({ side: position?.to_play ?? 0 }, flipped)),
      ),
    );
    const { place: start, reached, carried } = this.#press ?? {};
    this.over.replaceChildren(
      ...on(arrivals, (place) =>
        this.board.men.has(place.name)
          ? square("destination capture", place)
          : svg("circle", { class: "destination", cx: place.x, cy: place.y, r: 12 }),
      ),
      ...(start && reached ? this.#dragged(start, reached) : []),
      ...on([this.#cursor], (place) => square("cursor", place)),
      carried ?? "",
    );
    surface.classList.toggle(
      "live",
      suggested || aimed.length > 0 || !!onCell || [...origins, ...arrivals].includes(this.#hovered),
    );
    surface.classList.toggle("gripping", this.#spans || origins.some(Boolean));
  }

  /** Whether a drag marks out a rectangle or a line. */
  get #spans() {
    return !!(this.board.onDrag || this.board.onRegion);
  }

  /**
   * Draws the line or the rectangle that is being dragged.
   * @param {Place} start
   * @param {Place} reached
   */
  #dragged(start, reached) {
    const { board } = this;
    if (board.onDrag) {
      const sign = { shape: board.dragShape, cell: start.name, tone: "good", strength: 0.7 };
      return start === reached ? [] : [drawSign(sign, start, reached, -1)];
    }
    const inside = new Set(board.between(start, reached));
    return [...board.places.values()].filter(({ name }) => inside.has(name)).map((place) => square("selected", place));
  }

  /** @param {PointerEvent} event */
  #locate(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.board.svg.getScreenCTM()?.inverse());
    const near = (/** @type {Place} */ { x, y }) => Math.max(Math.abs(x - point.x), Math.abs(y - point.y)) <= unit / 2;
    return { point, place: [...this.board.places.values()].find(near) };
  }

  /** @param {string} name */
  #canLift(name) {
    const man = this.board.men.get(name);
    return this.#moving && !!man?.kind && man.side === this.board.position?.to_play && man.count !== 0;
  }

  /** @param {string} name */
  #hover(name) {
    if (name !== this.#hovered) {
      this.#hovered = name;
      this.refresh();
      this.board.onHover?.(name);
    }
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { place } = this.#locate(event);
    this.#cursor = "";
    this.#press = place && { place, again: place.name === this.#selected };
    if (place && this.#canLift(place.name)) {
      this.#selected = place.name;
    }
    if (this.#selected || this.#spans) {
      this.board.svg.setPointerCapture(event.pointerId);
    }
    this.refresh();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const { point, place } = this.#locate(event);
    const press = this.#press;
    const man = press && press.place.name === this.#selected && this.board.men.get(this.#selected);
    if (press && this.#spans && place && (press.reached || place !== press.place)) {
      press.reached = place;
      this.refresh();
    } else if (press && man) {
      if (!press.carried) {
        press.carried = this.over.appendChild(
          svg("g", {}, this.board.style.man({ side: man.side, kind: man.kind }, this.board.flipped)),
        );
        man.element.classList.add("lifted");
      }
      press.carried.setAttribute("transform", `${at(point)} scale(1.08)`);
    }
    if (event.pointerType !== "touch") {
      this.#hover(place?.name ?? "");
    }
  }

  #release() {
    this.board.men.get(this.#press?.place.name ?? "")?.element.classList.remove("lifted");
    this.#press = undefined;
    this.refresh();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { place } = this.#locate(event);
    const press = this.#press;
    this.#release();
    if (press?.reached && this.board.onDrag) {
      if (press.reached !== press.place && !press.reached.hand && !press.place.hand) {
        this.board.onDrag(press.place.name, press.reached.name);
      }
    } else if (press?.reached) {
      this.board.onRegion?.(this.board.between(press.place, press.reached));
    } else if (!press || !place) {
      this.#select("");
    } else if (place !== press.place) {
      if (press.place.name === this.#selected) {
        this.#arrive(place, false);
      }
    } else if (this.#canLift(place.name)) {
      this.#select(press.again ? "" : place.name);
    } else if (this.#onlyAims(event, place)) {
      this.#hover(place.name);
    } else {
      this.#act(place, event);
    }
  }

  /** @type {(event: PointerEvent, place: Place) => boolean} */
  #onlyAims(event, { name }) {
    const small = (this.board.svg.getScreenCTM()?.a ?? 1) * unit < fingerWidth;
    return (
      event.pointerType === "touch" && small && name !== this.#hovered && this.#moves.some(({ to }) => to === name)
    );
  }

  /** @param {string} name */
  #select(name) {
    this.#selected = name;
    this.refresh();
  }

  /** @type {(place: Place, event: MouseEvent | KeyboardEvent) => void} */
  #act(place, event) {
    const { onCell, men, position, suggestion } = this.board;
    if (onCell) {
      onCell(place.name, event);
    } else if (this.#canLift(place.name)) {
      this.#select(place.name === this.#selected ? "" : place.name);
      const targets = this.#moves.filter(({ from }) => from === this.#selected).map(({ to }) => to);
      announce(t("board.destinations", { cells: [...new Set(targets)].map(cellName).join(" ") }));
    } else if (!this.#selected && suggestion?.cell === place.name) {
      suggestion.follow();
    } else if (this.#selected || (this.#moving && position?.view.style === "stones" && !men.has(place.name))) {
      this.#arrive(place, true);
    }
  }

  /**
   * @param {Place} place
   * @param {boolean} slide
   */
  async #arrive(place, slide) {
    const { board } = this;
    const [from, before] = [this.#selected, board.position?.position];
    const options = this.#moves.filter((move) => (move.from ?? "") === from && move.to === place.name);
    this.#select("");
    const move = options.length > 1 ? await this.#askPromotion(from, options) : options[0]?.move;
    if (move && board.position?.position === before && board.onMove) {
      board.anticipate(move, slide);
      board.onMove(move);
    } else if (options.length === 0 && !place.hand && !this.#canLift(place.name)) {
      // An illegal move is sent too, so that the server can say what is wrong with it.
      board.onMove?.(board.style.join(board.places.get(from), place.name));
    }
  }

  /**
   * @param {string} from
   * @param {{move: string}[]} options
   */
  #askPromotion(from, options) {
    const kind = this.board.men.get(from)?.kind;
    const move = options[0].move.replace("+", "");
    return ask(t("ask.promote"), (answer) =>
      ["+", ""].map((sign) => {
        const name = sign ? "promote" : "stay";
        const picture = svg(
          "svg",
          { viewBox: "-50 -50 100 100", "aria-hidden": true },
          this.board.style.man({ side: 0, kind: sign + kind }, false),
        );
        const choice = html("button", { class: "choice", "data-do": name }, picture, t(`do.${name}`));
        choice.onclick = () => answer(move + sign);
        return choice;
      }),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const direction = directions[event.key];
    const place = this.board.places.get(this.#cursor);
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (direction && (place || event.shiftKey)) {
      this.board.svg.focus({ preventScroll: true });
      this.#steer(place ? direction : [0, 0]);
    } else if (place && event.key === "Enter") {
      this.#act(place, event);
    } else if (event.key === "Escape" && (place || this.#selected)) {
      this.#selected = "";
      this.#hideCursor();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #hideCursor() {
    // A dialog takes the focus only for a moment.
    if (!document.querySelector("dialog[open]")) {
      this.#cursor = "";
      this.refresh();
    }
  }

  /** @param {number[]} direction */
  #steer([dx, dy]) {
    const { places, men, position, game } = this.board;
    const cells = position?.view.cells ?? [];
    const here = places.get(this.#cursor || cells[cells.length >> 1]?.name);
    if (!here) {
      return;
    }
    const distance = (/** @type {Place} */ { x, y }) => Math.hypot(x - here.x, y - here.y);
    const ahead = [...places.values()].filter(
      (p) => p !== here && (p.x - here.x) * dx + (p.y - here.y) * dy > 0.9 * distance(p),
    );
    const { name, hand } = ahead.sort((a, b) => distance(a) - distance(b))[0] ?? here;
    this.#cursor = name;
    this.refresh();
    const man = men.get(name);
    const what = man ? [sideName(game, man.side), man.kind && t(`piece.${man.kind}`), man.count] : [t("board.empty")];
    announce([hand ? t("board.hand") : cellName(name), ...what].join(" "));
  }
}
