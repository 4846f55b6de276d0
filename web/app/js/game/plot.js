// Drawing the evaluation graph, in pixels. The first player is up. The chance of winning is an area
// against the left scale, and the score a line against the right one.

import { svg } from "../dom.js";
import { sideName } from "../i18n.js";
import { isFault } from "./grades.js";

/**
 * @typedef {{number: number, side: number, value?: number, lead?: number, grade?: string}} Point
 * @typedef {{width: number, height: number, game: string, points: Point[], me: number, running: boolean}} Subject
 * @typedef {{x: number, y: number}} Pixel
 */

/** The room for the scales. */
const margin = { left: 36, right: 35, top: 6, bottom: 16 };
/** A lower picture, as on a phone, has its move numbers inside the frame, and smaller marks. */
const lowPicture = 80;
/** A lower plot has no room for the ticks halfway. */
const tallPlot = 70;
/** The pixels that each move needs for its inaccuracy to be marked. */
const inaccuracySpacing = 6;
const numberSpacing = 44;
const numberSteps = [1, 2, 5, 10, 20, 50, 100, 200, 500];

/** The ends that the score's scale may have. An engine's score runs off it once a mate is near. */
const pointLimits = [10, 20, 30, 50, 100, 200, 400];
const scoreLimits = [5, 10, 20, 30];
/** The part of the limit that lies halfway up. The scale is finer near zero, or a rout would flatten the contest. */
const halfway = 1 / 5;

/** @type {Record<string, string>} The mark of each fault, around the origin. */
const marks = {
  inaccuracy: "M-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0",
  mistake: "M0-5 5 3.6H-5Z",
  blunder: "M0-6.5 6.5 0 0 6.5-6.5 0Z",
};

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Maps a part of the score's limit to a part of the height, so that 0, halfway and 1 go to 0, 0.5 and 1.
 * @param {number} part
 */
function magnify(part) {
  const bend = halfway / (1 - 2 * halfway);
  return (part * (1 + bend)) / (Math.abs(part) + bend);
}

/** @param {Pixel[]} pixels */
const polyline = (pixels) => pixels.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");

export class Plot {
  /** @param {Subject} subject */
  constructor(subject) {
    const { width, height, game, points } = subject;
    this.subject = subject;
    this.left = margin.left;
    this.right = width - margin.right;
    this.top = margin.top;
    this.low = height < lowPicture;
    this.bottom = height - (this.low ? margin.top : margin.bottom);
    this.middle = (this.top + this.bottom) / 2;
    const largest = Math.max(...points.map(({ lead = 0 }) => Math.abs(lead)));
    const limits = game === "go" ? pointLimits : scoreLimits;
    this.limit = limits.find((limit) => limit >= largest) ?? Math.max(...limits);
  }

  /** @param {number} index */
  #x(index) {
    return this.left + ((this.right - this.left) * index) / (this.subject.points.length - 1);
  }

  /** @param {number} share of the way from the middle to the top, or if negative to the bottom */
  #y(share) {
    return this.middle - (this.middle - this.top) * clamp(share, -1, 1);
  }

  /** @param {number} index */
  #chanceAt(index) {
    const { value } = this.subject.points[index];
    return value === undefined ? undefined : { x: this.#x(index), y: this.#y(2 * value - 1) };
  }

  /** @param {number} index */
  #scoreAt(index) {
    const { lead } = this.subject.points[index];
    return lead === undefined ? undefined : { x: this.#x(index), y: this.#y(magnify(lead / this.limit)) };
  }

  /** Lists the faults that are marked. Inaccuracies are left out where they would crowd the rest. */
  #faults() {
    const { points, me } = this.subject;
    const perMove = this.#x(1) - this.#x(0);
    const crowded = perMove * (me >= 0 ? 2 : 1) < inaccuracySpacing;
    return points.flatMap(({ side, grade = "" }, index) => {
      const theirs = me >= 0 && side !== me;
      const pixel = this.#scoreAt(index) ?? this.#chanceAt(index);
      const marked = isFault(grade) && (grade !== "inaccuracy" || !(theirs || crowded));
      return marked && pixel ? { ...pixel, index, grade, theirs } : [];
    });
  }

  /**
   * Returns the index of the move at a pixel, or of a fault whose mark is within reach of it.
   * @param {Pixel} pixel
   * @param {number} reach
   */
  indexAt({ x, y }, reach) {
    const distance = (/** @type {Pixel} */ mark) => Math.hypot(mark.x - x, mark.y - y);
    const [nearest] = this.#faults().sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest) < reach) {
      return nearest.index;
    }
    const share = clamp((x - this.left) / (this.right - this.left), 0, 1);
    return Math.round(share * (this.subject.points.length - 1));
  }

  draw() {
    const { points } = this.subject;
    const chances = points.flatMap((_, index) => this.#chanceAt(index) ?? []);
    const scores = points.flatMap((_, index) => this.#scoreAt(index) ?? []);
    const frame = { x: this.left, y: this.top, width: this.right - this.left, height: this.bottom - this.top };
    const faults = this.#faults().sort((a, b) => Number(b.theirs) - Number(a.theirs));
    return [
      svg("rect", { class: "frame", ...frame, rx: 3 }),
      this.#pending(chances.at(-1)?.x ?? this.left),
      ...this.#areas(chances),
      ...this.#scales(scores.length > 0),
      ...this.#numbers(),
      scores.length > 1 && svg("path", { class: "score", d: `M${polyline(scores)}` }),
      ...faults.map(({ x, y, grade, theirs }) => {
        const transform = `translate(${x} ${y}) scale(${(theirs ? 0.7 : 1) * (this.low ? 0.75 : 1)})`;
        return svg("path", { class: `fault ${grade}${theirs ? " theirs" : ""}`, d: marks[grade], transform });
      }),
    ];
  }

  /**
   * Shades the moves that a running review has yet to reach.
   * @param {number} x
   */
  #pending(x) {
    const box = { x, y: this.top, width: Math.max(this.right - x, 0), height: this.bottom - this.top };
    return this.subject.running && svg("rect", { class: "pending", ...box });
  }

  /**
   * Fills between the chance of winning and the middle, in the colour of whoever is ahead.
   * @param {Pixel[]} chances
   */
  #areas(chances) {
    if (chances.length < 2) {
      return [];
    }
    const d = `M${chances[0].x} ${this.middle}L${polyline(chances)}V${this.middle}Z`;
    const halves = [0, this.middle].map((y, side) => {
      const half = { y, width: this.subject.width, height: this.middle };
      const viewBox = `0 ${y} ${half.width} ${half.height}`;
      return svg("svg", { ...half, viewBox }, svg("path", { class: `area side-${side}`, d }));
    });
    return [...halves, svg("path", { class: "chance", d: `M${polyline(chances)}` })];
  }

  /**
   * Both scales count from the middle, for the side that is named in each half.
   * @param {boolean} scored
   */
  #scales(scored) {
    const shares = this.bottom - this.top < tallPlot ? [1, 0, -1] : [1, 0.5, 0, -0.5, -1];
    const ticks = shares.flatMap((share) => {
      const y = this.#y(share);
      const size = Math.abs(share);
      const amount = size === 1 ? this.limit : Math.round(halfway * this.limit);
      const score = share ? `+${amount}` : "0";
      return [
        size < 1 && svg("path", { class: share ? "grid" : "grid middle", d: `M${this.left} ${y}H${this.right}` }),
        svg("text", { class: "tick left", x: this.left - 4, y }, `${50 + 50 * size}%`),
        scored && svg("text", { class: "tick right", x: this.right + 4, y }, score),
      ];
    });
    const sides = [this.top + 7, this.bottom - 7].map((y, side) =>
      svg("text", { class: "tick inside", x: this.left + 4, y }, sideName(this.subject.game, side)),
    );
    return [...ticks, ...sides];
  }

  /** Numbers the moves. */
  #numbers() {
    const { points } = this.subject;
    const perMove = this.#x(1) - this.#x(0);
    const step = numberSteps.find((step) => step * perMove >= numberSpacing) ?? Math.max(...numberSteps);
    const look = this.low ? { class: "tick foot inside", y: this.top + 7 } : { class: "tick foot", y: this.bottom + 9 };
    return points.flatMap(({ number }, index) => {
      const x = this.#x(index);
      const ticked = index > 0 && number % step === 0 && points[index - 1].number !== number;
      const crowded = this.low && (x < this.left + numberSpacing || x > this.right - numberSpacing / 4);
      return ticked && !crowded ? svg("text", { ...look, x }, `${number}`) : [];
    });
  }

  /**
   * Draws a line through a move.
   * @param {number} index
   * @param {string} name its class
   */
  cursor(index, name) {
    return svg("path", { class: name, d: `M${this.#x(index)} ${this.top - 2}V${this.bottom + 2}` });
  }
}
