// A board of shogi pieces in squares, with a stand for each hand.

import { hintDisc, unit } from "./board.js";
import { part, svg } from "./dom.js";
import { hasKanji } from "./fonts.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./board.js").Board} Board
 * @typedef {{x: number, y: number}} Centre
 */

/** @type {Record<string, string>} */
const kanji = { P: "歩", S: "銀", G: "金", B: "角", R: "飛", K: "玉", "+P": "と", "+S": "全", "+B": "馬", "+R": "龍" };
const standHeight = 76;
const margin = 24;

// In USI a move is its origin, which is a square or a held piece such as "P*", then its
// destination, then "+" if it promotes.
/** @param {string} move */
const origin = (move) => move.slice(0, 2);
/** @param {string} move */
const destination = (move) => move.slice(2, 4);
/** @param {Centre} centre */
const at = ({ x, y }) => `translate(${x} ${y})`;

/**
 * @param {Table} table
 * @returns {Board}
 */
export function pieceBoard(table) {
  const { view, toMove } = table.position;
  const { person } = table.match;
  const size = view.columns.length * unit;
  /** Returns the middle of a column or row, with the person's side at the bottom. */
  const middle = (/** @type {number} */ i) => (person === 0 ? (i + 0.5) * unit : size - (i + 0.5) * unit);
  const standMiddle = (/** @type {number} */ side) =>
    side === person ? size + margin + 6 + standHeight / 2 : -margin - 6 - standHeight / 2;

  /** @type {Place[]} */
  const places = view.cells.map((cell, i) => ({
    ...cell,
    x: middle(i % view.columns.length),
    y: middle(Math.floor(i / view.columns.length)),
  }));
  view.hands.forEach((hand, side) => {
    [...new Set(hand)].reverse().forEach((kind, i) => {
      const count = hand?.filter((held) => held === kind).length;
      const x = side === person ? (i + 0.5) * unit : size - (i + 0.5) * unit;
      places.push({ name: side === toMove ? `${kind}*` : "", side, kind, count, x, y: standMiddle(side) });
    });
  });

  const pieces = svg("g");
  /** @param {string} selected the origin that the person has picked up, or "" */
  const draw = (selected) => pieces.replaceChildren(...places.map((place) => drawPlace(table, place, selected, draw)));
  draw("");

  const width = size + 2 * margin;
  const top = standMiddle(1 - person) - standHeight / 2;
  const edges = Array.from(
    { length: view.columns.length + 1 },
    (_, i) => `M${i * unit} 0V${size}M0 ${i * unit}H${size}`,
  );
  /** @type {(text: string, x: number, y: number) => SVGElement} */
  const label = (text, x, y) => svg("text", { class: "label", x, y, "font-size": 13 }, text);
  const hints = svg("g");
  const element = svg(
    "svg",
    { viewBox: `${-margin} ${top} ${width} ${size - 2 * top}`, "aria-label": "Board" },
    svg("rect", { class: "wood", x: -margin, y: -margin, width, height: width, rx: 8 }),
    ...[0, 1].map((side) =>
      svg("rect", {
        class: "stand",
        x: -margin,
        y: standMiddle(side) - standHeight / 2,
        width,
        height: standHeight,
        rx: 8,
      }),
    ),
    svg("path", { class: "lines", d: edges.join("") }),
    ...view.columns.map((text, i) => label(text, middle(i), -margin / 2)),
    ...view.rows.map((text, i) => label(text, size + margin / 2, middle(i))),
    pieces,
    hints,
  );

  /** @type {Board["showHints"]} */
  const showHints = (candidates) => {
    const arrows = candidates.map(({ move, winrate }, rank) => {
      const [from, to] = [origin(move), destination(move)].map((name) => places.find((place) => place.name === name));
      return from && to ? arrow(from, to, winrate, rank === 0) : [];
    });
    // The better moves go on top, and every disc above every shaft.
    arrows.reverse();
    hints.replaceChildren(...[0, 1].flatMap((layer) => arrows.flatMap((parts) => parts[layer] ?? [])));
  };
  return { element, showHints };
}

/**
 * @typedef {Centre & {name: string, side: number, kind?: string, check?: boolean, count?: number}} Place
 *   A square, or with a count the place of one kind of piece on a stand.
 */

/**
 * @param {Table} table
 * @param {Place} place
 * @param {string} selected
 * @param {(selected: string) => void} select
 */
function drawPlace(table, place, selected, select) {
  const legal = table.personToMove ? table.position.legal : [];
  const last = table.position.moves.at(-1)?.text ?? "";
  const movable = legal.some((move) => origin(move) === place.name);
  const arrivals = legal.filter((move) => origin(move) === selected && destination(move) === place.name);
  const height = place.count ? standHeight : unit;
  /** @param {string} name */
  const square = (name) => svg("rect", { class: name, x: -unit / 2, y: -height / 2, width: unit, height });

  const group = svg(
    "g",
    { transform: at(place), class: (movable || arrivals.length > 0) && "open", "data-cell": place.name },
    square("target"),
    !place.count && [origin(last), destination(last)].includes(place.name) && square("last-square"),
    place.check && square("check"),
    movable && place.name === selected && square("selected"),
    place.kind && drawPiece(place.kind, place.side !== table.match.person, place.count ? 0.78 : 1),
    (place.count ?? 0) > 1 && svg("text", { class: "label", x: 40, y: 20, "font-size": 20 }, String(place.count)),
    arrivals.length > 0 && svg("circle", { class: "destination", r: 13 }),
  );
  group.addEventListener("click", async () => {
    if (arrivals.length === 0) {
      select(movable && place.name !== selected ? place.name : "");
      return;
    }
    const move = arrivals.length === 1 ? arrivals[0] : await askPromotion(selected + place.name);
    if (move) {
      table.play(move);
    }
  });
  return group;
}

/**
 * @param {string} kind
 * @param {boolean} opposing
 * @param {number} scale
 */
function drawPiece(kind, opposing, scale) {
  return svg(
    "g",
    {
      class: kind.startsWith("+") ? "piece promoted" : "piece",
      transform: `rotate(${opposing ? 180 : 0}) scale(${scale})`,
    },
    svg("path", { d: "M0-43 28-32 37 42H-37L-28-32Z" }),
    hasKanji
      ? svg("text", { class: "face", y: -3, lang: "ja" }, kanji[kind])
      : svg("text", { class: "face latin", y: 5 }, kind),
    hasKanji && svg("text", { class: "letter", y: 31 }, kind),
  );
}

/**
 * Returns the move with or without promotion, or "" if the question is dismissed.
 * @param {string} move
 * @returns {Promise<string>}
 */
function askPromotion(move) {
  const dialog = part("promotion", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve({ yes: `${move}+`, no: move }[dialog.returnValue] ?? "");
  });
}

/**
 * @param {Centre} from
 * @param {Centre} to
 * @param {number} winrate
 * @param {boolean} best
 */
function arrow(from, to, winrate, best) {
  // The head stops short of the middle, so that arrows to one square stay apart.
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  /** @param {number} distance from the origin */
  const along = (distance) => ({
    x: from.x + ((to.x - from.x) * distance) / length,
    y: from.y + ((to.y - from.y) * distance) / length,
  });
  const [tail, head] = [along(30), along(length - 24)];
  return [
    svg("g", { class: "hint" }, svg("line", { x1: tail.x, y1: tail.y, x2: head.x, y2: head.y })),
    hintDisc(at(head), 15, winrate, best),
  ];
}
