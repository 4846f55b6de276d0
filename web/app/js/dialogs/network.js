// The part of the settings that chooses Go's network: the built-in one, or a file of one's own.

import { ApiError, post, request } from "../api.js";
import { button, describeError } from "../controls.js";
import { html, redraw, refill } from "../dom.js";
import { t } from "../i18n.js";

/**
 * @typedef {{network: {name: string, blocks: number, channels: number}, built_in?: boolean, weaker?: boolean,
 *   human?: string, largest: number, key?: string, detail?: string}} Status
 *   Its key and detail say why the data folder's network could not be read.
 */

export function networkChooser() {
  const about = html("p", { role: "status" });
  const imitation = html("p", { class: "row" });
  const zone = html("div", { class: "drop" });
  const trouble = html("div", { class: "trouble", role: "alert" });
  const progress = html("progress", { "aria-label": t("network.title") });
  const section = html(
    "section",
    { id: "network" },
    html("h3", {}, t("network.title")),
    about,
    imitation,
    zone,
    trouble,
  );
  /** @type {Status | undefined} */
  let status;
  let reading = false;

  function show() {
    if (!status) {
      return;
    }
    const { network, built_in, weaker, human, key } = status;
    const using = built_in ? t("network.builtIn") : t("network.inUse", network);
    refill(about, reading ? t("network.checking") : using, weaker && html("strong", {}, t("network.weaker")));
    imitation.hidden = !human;
    redraw(imitation, [human], () => [
      t("human.inUse", { name: human ?? "" }),
      button("removeHuman", () => ask("remove-human")),
    ]);
    const removable = !built_in || !!key;
    const remove = () => button("removeNetwork", () => ask("remove"), { primary: weaker });
    redraw(zone, [reading, removable, weaker], () =>
      reading
        ? [html("div", { class: "row" }, progress)]
        : [
            html("div", { class: "row" }, removable && remove(), button("chooseFile", choose, { icon: "open" })),
            html("span", { class: "faint" }, t("network.drop")),
          ],
    );
  }

  /**
   * Shows the answer to a request, and has an analysis under way take up a new network.
   * @param {() => Promise<Status>} send
   */
  async function follow(send) {
    refill(trouble);
    try {
      const answer = await send();
      if (status && answer.network.name !== status.network.name) {
        document.dispatchEvent(new Event("networkchange"));
      }
      status = answer;
      if (status.key) {
        throw new ApiError({ error: "", key: status.key, detail: status.detail });
      }
    } catch (error) {
      refill(trouble, ...describeError(error));
      trouble.scrollIntoView({ block: "nearest" });
    }
    show();
  }

  /** @param {string} route */
  const ask = (route) => follow(() => post(`network/${route}`));

  /** @param {File} file */
  async function upload(file) {
    if (status && file.size > status.largest) {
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
