// Building elements. Text goes in as text nodes, so nothing can become markup.

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 *   One that is false or undefined is left out.
 * @typedef {Node | string | false | undefined} Child
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  // Whatever had the focus is replaced, so it passes to the successor with the same name.
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-do");
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  const successor = focused && element.querySelector(`[data-do="${CSS.escape(focused)}"]`);
  if (successor instanceof HTMLElement) {
    successor.focus({ preventScroll: true });
  }
}

/** @type {HTMLElement | null} The button on which the mouse last went down. */
let pressed = null;

/** @type {(event: PointerEvent) => HTMLElement | null} */
const buttonUnderMouse = ({ pointerType, button, target }) =>
  pointerType === "mouse" && button === 0 && target instanceof Element ? target.closest("button[data-do]") : null;

/** @param {PointerEvent} event */
function notePress(event) {
  pressed = buttonUnderMouse(event);
}

/**
 * A browser drops the click on a button that is replaced while it is held, as when the engine replies.
 * So the click, too, passes to the successor.
 * @param {PointerEvent} event
 */
function passClickOn(event) {
  const released = buttonUnderMouse(event);
  if (pressed && !pressed.isConnected && released?.dataset.do === pressed.dataset.do) {
    released?.click();
  }
}

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("pointerup", passClickOn, { capture: true });

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Refills an element only if it would look different, so that a press or a hover in it is not cut short.
 * @param {Element} element
 * @param {unknown} subject all that its children depend on
 * @param {() => Child[]} children
 */
export function redraw(element, subject, children) {
  const key = JSON.stringify(subject);
  if (drawn.get(element) !== key) {
    drawn.set(element, key);
    refill(element, ...children());
  }
}

/**
 * Returns an element of index.html.
 * @param {string} id
 */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) {
    throw new Error(`the page has no #${id}`);
  }
  return element;
}
