// The print dialog's preview, which shows the very file that would be saved or printed.

import { request } from "../api.js";
import { describeError } from "../controls.js";
import { html, refill } from "../dom.js";
import { t } from "../i18n.js";
import { translateServerText } from "../servertext.js";

/** The width in pixels at which a sheet is laid out, before it is scaled to fit. */
const sheetWidth = 820;

/**
 * @param {string} route
 * @param {object} query
 * @param {AbortSignal} [signal]
 */
export async function fetchPrintout(route, query, signal) {
  const response = await request(route, { method: "POST", body: JSON.stringify(query), signal });
  const warnings = decodeURIComponent(response.headers.get("Kishi-Warnings") ?? "");
  return { content: await response.blob(), warnings };
}

/** @param {string} text an SVG file, which has no scripts or styles */
function picture(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

export class Preview {
  #paper = html("div", { class: "print-paper" });
  #trouble = html("div", { class: "trouble", role: "alert" });
  #asking = new AbortController();
  element = html("section", { class: "print-preview", "aria-label": t("print.preview") }, this.#trouble, this.#paper);

  constructor() {
    this.#paper.style.setProperty("--sheet-width", `${sheetWidth}px`);
    const fit = () => this.#paper.style.setProperty("--scale", String(this.#paper.clientWidth / sheetWidth));
    new ResizeObserver(fit).observe(this.#paper);
  }

  /** Gives up on the printout that is on its way. */
  cancel() {
    this.#asking.abort();
    this.#asking = new AbortController();
  }

  /**
   * Shows a printout, or why there is none, and returns whether it is showing.
   * @param {string} route
   * @param {object} query
   */
  async show(route, query) {
    const { signal } = this.#asking;
    this.element.ariaBusy = "true";
    try {
      const { content, warnings } = await fetchPrintout(route, query, signal);
      const text = await content.text();
      signal.throwIfAborted();
      this.#report(true, warnings && translateServerText(warnings));
      if (content.type.startsWith("text/html")) {
        await this.#showSheet(text);
      } else {
        refill(this.#paper, picture(text));
      }
      return !signal.aborted;
    } catch (error) {
      if (!signal.aborted) {
        this.#report(false, ...describeError(error));
        refill(this.#paper);
      }
      return false;
    }
  }

  /** @type {(mild: boolean, ...words: (Node | string)[]) => void} */
  #report(mild, ...words) {
    this.element.ariaBusy = "false";
    this.#trouble.classList.toggle("mild", mild);
    refill(this.#trouble, ...words.filter(Boolean));
  }

  /**
   * The frame shares the page's content policy, which names the sheets' styles by their hashes.
   * @param {string} text
   */
  #showSheet(text) {
    const frame = html("iframe", {
      title: t("print.preview"),
      sandbox: "allow-same-origin allow-modals",
      srcdoc: text,
    });
    refill(this.#paper, frame);
    return new Promise((resolve) => frame.addEventListener("load", resolve));
  }

  /** Has the browser print the sheet that is showing. */
  print() {
    this.#paper.querySelector("iframe")?.contentWindow?.print();
  }
}
