// Playing a game through by itself, and then returning to where the person was.

import { pause } from "../api.js";
import { button } from "../controls.js";
import { settings } from "../settings.js";
import { t } from "../words.js";

/** @param {import("./table.js").Table} table */
export async function toggleReplay(table) {
  if (table.mode?.name === "replay") {
    table.setMode();
    return table.live ? table.go(table.frame.play?.head ?? 0) : undefined;
  }
  const stopped = new AbortController();
  // Nobody should lose on time while watching.
  const { play, root, end, node } = table.frame;
  const holds = play?.phase === "playing" && !play.paused;
  if (holds) {
    await table.command("pause");
  }
  table.setMode({
    name: "replay",
    status: () => t("replay.status", { number: table.frame.line[table.index].number }),
    actions: () => [button("stop", () => toggleReplay(table), { icon: "pause" })],
    leave: () => stopped.abort(),
  });
  try {
    await table.go(node === end ? root : node);
    for (
      await pause(settings.pace, stopped.signal);
      !stopped.signal.aborted;
      await pause(settings.pace, stopped.signal)
    ) {
      const next = table.frame.line[table.index + 1];
      await (next ? table.go(next.id) : toggleReplay(table));
    }
  } finally {
    if (holds && !table.signal.aborted) {
      await table.command("resume", { show: table.wanted });
    }
  }
}
