// Coming back to a list at the place where it was left.

/** Reports whether Back or Forward led to the page, and not a link. Ask once, as it opens. */
export function cameBack() {
  const seen = history.state?.seen === true;
  history.replaceState({ seen: true }, "");
  return seen;
}

const section = () => location.hash.split("/", 3).join("/");

/**
 * Scrolls to a place once the page that is being opened is shown, and from then on keeps it up to date.
 * @param {{scroll: number}} place
 * @param {AbortSignal} signal
 */
export function keepScroll(place, signal) {
  const here = section();
  // The browser scrolls for the next page before this one hears that it has been left.
  const note = () => {
    if (section() === here) {
      place.scroll = scrollY;
    }
  };
  requestAnimationFrame(() => {
    if (!signal.aborted) {
      if (place.scroll > 0) {
        scrollTo(0, place.scroll); // a page begins at the top, and may have been scrolled since
      }
      for (const type of ["scroll", "click"]) {
        addEventListener(type, note, { signal, passive: true, capture: true });
      }
    }
  });
}
