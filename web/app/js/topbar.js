// The top bar: the games, the pages and the buttons. Links that do not fit fold into a menu.

import { catalogue } from "./api.js";
import { html, part, refill } from "./dom.js";
import { t } from "./i18n.js";
import { pages } from "./pages/pages.js";

const gameLinks = () => catalogue.games.map(({ name }) => html("a", { href: `#/play/${name}` }, t(`game.${name}`)));

/** @param {HTMLElement[]} buttons */
export function drawBar(...buttons) {
  const listed = Object.keys(pages).filter((key) => pages[key].listed);
  const others = html(
    "div",
    { id: "pages", popover: "auto" },
    html("div", { class: "games" }, ...gameLinks()),
    ...listed.map((key) => html("a", { href: `#/${key}` }, t(`page.${key}`))),
  );
  others.addEventListener("click", () => others.togglePopover(false));
  const menu = html("button", { id: "menu", popovertarget: "pages" }, t("page.more"));
  menu.onclick = () => others.style.setProperty("--left", `${menu.getBoundingClientRect().left}px`);
  refill(part("links"), ...gameLinks(), html("span", { class: "rule" }), menu, others);
  refill(part("tools"), ...buttons);
  addEventListener("resize", fold);
  fold();
}

/** Folds as little as it can. The words are of very different lengths in each language. */
function fold() {
  const links = part("links");
  for (const folded of ["none", "pages", "all"]) {
    links.dataset.folded = folded;
    const current = part("pages").querySelector(`${folded === "all" ? "" : ":scope > "}[aria-current]`);
    refill(part("menu"), html("span", {}, current?.textContent ?? t("page.more")));
    part("menu").ariaCurrent = current && "page";
    if (links.scrollWidth <= links.clientWidth) {
      return;
    }
  }
}

/** @param {string} here the address of the page's link */
export function markLink(here) {
  for (const link of part("links").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === here ? "page" : null;
  }
  fold();
}
