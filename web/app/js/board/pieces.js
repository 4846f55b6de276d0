// How a board of shogi pieces in squares looks, with a stand for each hand.

import { svg } from "../dom.js";
import { rankLabel } from "../notation.js";
import { settings } from "../settings.js";
import { hasKanji } from "./fonts.js";
import { handPlace, label, unit, wood } from "./surface.js";

/** @type {Record<string, string>} */
const kanji = { P: "歩", S: "銀", G: "金", B: "角", R: "飛", K: "玉", "+P": "と", "+S": "全", "+B": "馬", "+R": "龍" };

/** @type {Record<string, string>} Western figures, around the origin. */
const figures = {
  K: "M-2-22h4v4h4v4h-4v5c8-9 21-1 14 9l-5 7h-22l-5-7c-7-10 6-18 14-9v-5h-4v-4h4zM-12 9h24v5h-24z",
  R: "M-13-19h6v5h4v-5h6v5h4v-5h6v10l-4 3v12l5 3v5h-28v-5l5-3v-12l-4-3z",
  B: "M0-23a3 3 0 0 1 2 5.5l3 3-6 8 2 2 6-7.5c6 7 4 14-1 18h-12c-8-7-5-17 4-23.5a3 3 0 0 1 2-5.5zM-7 8h14l7 6h-28z",
  G: "M0-21a17 17 0 1 0 .01 0zM0-16.5a12.5 12.5 0 1 1-.01 0zM0-12a8 8 0 1 0 .01 0z",
  S: "M0-22 5-9 18-4 5 1 0 14-5 1-18-4-5-9z",
  P: "M0-19a7 7 0 0 1 4.5 12.3l3.5 2.2v2.5h-4c0 6 4 9 8 11v5h-24v-5c4-2 8-5 8-11h-4v-2.5l3.5-2.2a7 7 0 0 1 4.5-12.3z",
};

/** @type {Record<string, number>} */
const sizes = { K: 1, R: 0.97, B: 0.97, G: 0.93, S: 0.93, P: 0.86 };
const handKinds = ["R", "B", "G", "S", "P"];
const outline = "M0-44 29-33 38 42H-38L-29-33Z";
const [margin, gap, standDepth] = [22, 5, 78];

/** @type {import("./surface.js").Style} */
export const pieces = {
  lay(view, { flipped, wide }) {
    const { columns, rows, cells } = view;
    const size = columns.length * unit;
    const middle = (/** @type {number} */ i) => (flipped ? size - (i + 0.5) * unit : (i + 0.5) * unit);
    const whole = size + 2 * margin;
    /** Returns a rectangle that runs along the stands, and across them from start. */
    const band = (/** @type {number} */ start, /** @type {number} */ depth) =>
      wide
        ? { x: start, y: -margin, width: depth, height: whole }
        : { x: -margin, y: start, width: whole, height: depth };
    const [far, near] = [-margin - gap - standDepth, size + margin + gap];

    /** @type {import("./surface.js").Place[]} */
    const places = cells.map(({ name }, i) => ({
      name,
      x: middle(i % columns.length),
      y: middle(Math.floor(i / columns.length)),
    }));
    for (const side of [0, 1]) {
      const own = (side === 0) !== flipped;
      handKinds.forEach((kind, i) => {
        const along = own ? (i + 0.5) * unit : size - (i + 0.5) * unit;
        const across = (own ? near : far) + standDepth / 2;
        const [x, y] = wide ? [across, along] : [along, across];
        places.push({ name: handPlace(side, kind), x, y, hand: { side, kind } });
      });
    }
    const edges = [...columns, ""].map((_, i) => `M${i * unit} 0V${size}M0 ${i * unit}H${size}`);
    const ground = [
      wood(band(-margin, whole), 6),
      ...[far, near].map((start) => svg("rect", { class: "stand", ...band(start, standDepth), rx: 6 })),
      svg("path", { class: "lines", d: edges.join(""), "stroke-width": 1.1 }),
      svg("rect", { class: "lines", width: size, height: size, "stroke-width": 2.2 }),
      ...columns.map((text, i) => label(text, middle(i), -margin / 2, 13)),
      ...rows.map((text, i) => label(rankLabel(text), size + margin / 2, middle(i), 13)),
    ];
    return { box: band(far, near + standDepth - far), ground, places };
  },

  man({ side, kind = "", count }, flipped) {
    const base = kind.replace("+", "");
    const scale = (sizes[base] ?? 1) * (count === undefined ? 1 : 0.82);
    const turn = (side === 1) !== flipped ? 180 : 0;
    const face =
      settings.pieces === "kanji" && hasKanji
        ? [svg("text", { class: "kanji", y: 5, lang: "ja" }, kind === "K" && side === 1 ? "王" : kanji[kind])]
        : [
            // Sente's figures are solid and Gote's hollow, so both can stay upright.
            svg("path", {
              class: "figure",
              d: figures[base],
              transform: `translate(0 -5) rotate(${turn}) scale(1.15) translate(0 4)`,
            }),
            svg("text", { class: "letter", transform: `translate(0 29) rotate(${turn})` }, kind),
          ];
    return svg(
      "g",
      {
        class: `piece side-${side}${kind === base ? "" : " promoted"}${count === 0 ? " absent" : ""}`,
        "data-kind": kind,
      },
      svg("path", { class: "cast", d: outline, transform: `translate(1.5 3) rotate(${turn}) scale(${scale})` }),
      svg("g", { transform: `rotate(${turn}) scale(${scale})` }, svg("path", { class: "body", d: outline }), ...face),
      (count ?? 0) > 1 &&
        svg(
          "g",
          { class: "count", transform: "translate(27 27)" },
          svg("circle", { r: 11 }),
          svg("text", {}, `${count}`),
        ),
    );
  },

  // In USI a move is a square or a held piece such as "P*", its destination, then "+" if it promotes.
  ends: (move, side) => ({
    from: move[1] === "*" ? handPlace(side, move[0]) : move.slice(0, 2),
    to: move.slice(2, 4),
  }),
  join: (from, to) => (from?.hand ? `${from.hand.kind}*` : from?.name) + to,
};
