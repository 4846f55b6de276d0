// Which arrangement fits the window. css/screen.css draws each, from data-layout and data-short on the root.

const upright = matchMedia("(max-aspect-ratio: 1), (max-width: 560px)");
const tablet = matchMedia("(min-width: 700px)");
const wide = matchMedia("(min-width: 1180px) and (min-height: 561px)");
const shortUpright = matchMedia("(max-height: 740px)");
const shortOnSide = matchMedia("(max-height: 560px)");
const panoramic = matchMedia("(min-aspect-ratio: 17/10)");

/** Fires "change" when any answer of this module may have. */
export const layoutEvents = new EventTarget();

/** @returns {"wide" | "beside" | "tablet" | "phone"} */
function layout() {
  if (upright.matches) {
    return tablet.matches ? "tablet" : "phone";
  }
  return wide.matches ? "wide" : "beside";
}

const isShort = () => (layout() === "phone" ? shortUpright : shortOnSide).matches;

/** Whether the moves have no column of their own, and are one of the tabs. */
export const movesAreATab = () => layout() === "beside" || layout() === "phone";

/** Whether the room for the board is wider than it is high, so that a shogi board's stands go beside it. */
export const standsBeside = () => (layout() === "phone" ? isShort() : panoramic.matches || layout() === "beside");

function apply() {
  Object.assign(document.documentElement.dataset, { layout: layout(), short: isShort() });
  layoutEvents.dispatchEvent(new Event("change"));
}

for (const query of [upright, tablet, wide, shortUpright, shortOnSide, panoramic]) {
  query.addEventListener("change", apply);
}
apply();
