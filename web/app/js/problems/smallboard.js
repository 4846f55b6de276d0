// A board that is only looked at: the cover of a set, or an example of a mistake.

import { styles } from "../board/board.js";
import { drawSign } from "../board/markup.js";
import { at } from "../board/surface.js";
import { svg } from "../dom.js";
import { cropped, edges } from "./crop.js";

/**
 * @typedef {import("../types/position.js").View} View
 * @typedef {import("../types/position.js").Sign} Sign
 * @typedef {import("../board/surface.js").Place} Place
 */

/**
 * @param {View} whole
 * @param {import("./crop.js").Window} window the part to show, of a board of stones
 * @param {Sign[]} signs
 * @param {{stands?: boolean, flipped?: boolean}} look of a board of pieces
 */
export function smallBoard(whole, window, signs = [], { stands = false, flipped = false } = {}) {
  const hasStones = whole.style === "stones";
  const view = hasStones ? cropped(whole, window) : whole;
  const style = styles[view.style];
  const { box, ground, places } = style.lay(view, { flipped, wide: false });

  /** @type {(place: Place, index: number) => import("../board/surface.js").Man | undefined} */
  function manAt({ hand }, index) {
    if (!hand) {
      return view.cells[index].side < 0 ? undefined : view.cells[index];
    }
    const count = (view.hands[hand.side] ?? []).filter((kind) => kind === hand.kind).length;
    return count > 0 ? { ...hand, count } : undefined;
  }
  const men = places.flatMap((place, i) => {
    const man = manAt(place, i);
    return man ? svg("g", { transform: at(place) }, style.man(man, flipped)) : [];
  });
  const drawn = signs.flatMap((sign) => {
    const index = places.findIndex(({ name }) => name === sign.cell);
    const end = places.find(({ name }) => name === sign.to);
    return index < 0 ? [] : drawSign(sign, places[index], end, view.cells[index]?.side ?? -1);
  });

  const frame = hasStones || stands ? box : { ...box, y: box.x, height: box.width };
  return svg(
    "svg",
    {
      class: hasStones ? "small-board cropped" : "small-board",
      viewBox: `${frame.x} ${frame.y} ${frame.width} ${frame.height}`,
      "aria-hidden": true,
    },
    ...ground,
    ...(hasStones ? edges(whole, window) : []),
    ...men,
    ...drawn,
  );
}
