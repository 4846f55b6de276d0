// Notices. One shows at a time: in the open dialog if there is one, and otherwise clear of the board.

import { html, part, refill } from "./dom.js";

const element = part("notices");
/** The address of the page that the notice is about. */
let address = "";

const [margin, narrowest, lowest] = [8, 200, 60];

/** Puts the notices in the part of the window beside, below or above the board. */
function place() {
  const board = !element.closest("dialog") && document.querySelector("main .board")?.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  let inset;
  if (!board || !element.hasChildNodes()) {
    element.dataset.place = "";
  } else if (width - board.right >= narrowest) {
    element.dataset.place = "beside";
    inset = [0, 0, 0, board.right];
  } else if (height - board.bottom >= Math.min(board.top, 2 * lowest) || board.top < lowest) {
    element.dataset.place = "below";
    inset = [Math.max(board.bottom, 0), 0, 0, 0];
  } else {
    element.dataset.place = "above";
    inset = [0, 0, Math.max(height - board.top, 0), 0];
  }
  element.style.inset = inset?.map((side) => `${side + margin}px`).join(" ") ?? "";
}

addEventListener("scroll", place, { passive: true });
addEventListener("resize", place);
new ResizeObserver(place).observe(part("page"));

/**
 * Shows a notice in place of any other, and returns it.
 * @param {import("./dom.js").Child[]} children
 */
export function showNotice(...children) {
  const notice = html("div", { class: "notice" }, ...children);
  const sheet = [...document.querySelectorAll("dialog[open] .sheet")].at(-1);
  // In a dialog it goes above the buttons, and stays in view with them.
  const answers = sheet?.querySelector(".answers");
  if (answers) {
    answers.prepend(element);
  } else if (sheet || element.parentElement !== document.body) {
    (sheet ?? document.body).append(element);
  }
  refill(element, notice);
  address = location.hash;
  place();
  if (sheet) {
    element.scrollIntoView({ block: "nearest" });
  }
  return notice;
}

/**
 * Ends the notice, if it is in a part of the page or no part is named.
 * @param {Element} [within]
 */
export function endNotice(within) {
  if (!within || within.contains(element) || !element.isConnected) {
    refill(element);
    document.body.append(element);
  }
}

/** Ends a notice that was about another page than the one now asked for. */
export function endStaleNotice() {
  if (address !== location.hash) {
    endNotice();
  }
}
