// The part of the settings that chooses Go's network: a download, or a file of one's own.

import { pause, post, Refusal, request } from "../api.js";
import { button, problem } from "../controls.js";
import { html, redraw, refill } from "../dom.js";
import { t } from "../words.js";

/**
 * @typedef {{network?: {name: string, blocks: number, channels: number}, downloading?: boolean, received: number,
 *   size: number, largest: number, key?: string, detail?: string}} Status
 *   Its key and detail say why the last download failed.
 */

export function networkChooser() {
  const about = html("p", { role: "status" });
  const zone = html("div", { class: "drop" });
  const trouble = html("div", { class: "trouble", role: "alert" });
  const progress = html("progress", { "aria-label": t("network.title") });
  const section = html("section", { id: "network" }, html("h3", {}, t("network.title")), about, zone, trouble);
  /** @type {Status} */
  let status = { received: 0, size: 0, largest: Infinity };
  let [latest, reading] = [0, false];

  function show() {
    const { network, downloading, received, size } = status;
    const using = network && t("network.inUse", network);
    about.textContent = reading
      ? t("network.checking")
      : downloading
        ? t("network.downloading")
        : (using ?? t("network.none"));
    if (reading) {
      progress.removeAttribute("value");
    } else {
      Object.assign(progress, { max: Math.max(size, 1), value: received });
    }
    const label = t("do.downloadNetwork", { size: (size / 1e6).toFixed(1) });
    const offer = () =>
      network
        ? button("removeNetwork", () => ask("remove"))
        : button("downloadNetwork", () => ask("download"), { primary: true, icon: "save", label });
    redraw(zone, [reading, downloading, !!network, size], () =>
      reading || downloading
        ? [html("div", { class: "row" }, progress, !reading && button("stop", () => ask("stop")))]
        : [
            html("div", { class: "row" }, offer(), button("chooseFile", choose, { icon: "open" })),
            html("span", { class: "faint" }, t("network.drop")),
          ],
    );
  }

  /**
   * Shows the answer to a request, and follows any download until another request is made. That goes on after
   * the settings are closed, so that an analysis under way takes up the network.
   * @param {() => Promise<Status>} send
   */
  async function follow(send) {
    const turn = ++latest;
    refill(trouble);
    try {
      for (let answer = await send(); turn === latest; answer = await post("network/status")) {
        if (status.size > 0 && answer.network?.name !== status.network?.name) {
          document.dispatchEvent(new Event("networkchange"));
        }
        status = answer;
        show();
        if (status.key) {
          throw new Refusal({ error: "", key: status.key, detail: status.detail });
        }
        if (!status.downloading) {
          return;
        }
        await pause(200);
      }
    } catch (error) {
      status.downloading = false;
      show();
      refill(trouble, ...problem(error));
      trouble.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {string} route */
  const ask = (route) => follow(() => post(`network/${route}`));

  /** @param {File} file */
  async function upload(file) {
    if (file.size > status.largest) {
      throw new Error(t("network.tooLarge", { limit: status.largest / 2 ** 30 }));
    }
    reading = true;
    show();
    try {
      return await (await request("network/upload", { method: "POST", body: file })).json();
    } finally {
      reading = false;
    }
  }

  /** @param {FileList | null} [files] */
  function take(files) {
    const file = files?.[0];
    return file && !reading && follow(() => upload(file));
  }

  function choose() {
    const input = html("input", { type: "file" });
    input.onchange = () => take(input.files);
    input.click();
  }

  /** @param {DragEvent} event */
  function drop(event) {
    event.preventDefault(); // or the page would open it as a record
    take(event.dataTransfer?.files);
  }

  ask("status");
  return { section, drop };
}
