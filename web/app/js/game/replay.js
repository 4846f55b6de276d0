// Playing a game through by itself, and then returning to where the person was.

import { pause } from "../api.js";
import { button } from "../controls.js";
import { t } from "../i18n.js";
import { settings } from "../settings.js";

/** @param {import("./screen.js").GameScreen} screen */
export async function toggleReplay(screen) {
  if (screen.mode?.name === "replay") {
    screen.setMode();
    return screen.live ? screen.go(screen.nodeView.play?.head ?? 0) : undefined;
  }
  const stopped = new AbortController();
  // Nobody should lose on time while watching.
  const { play, root, end, node } = screen.nodeView;
  const holds = play?.phase === "playing" && !play.paused;
  if (holds) {
    await screen.command("pause");
  }
  screen.setMode({
    name: "replay",
    status: () => t("replay.status", { number: screen.nodeView.line[screen.index].number }),
    actions: () => [button("stop", () => toggleReplay(screen), { icon: "pause" })],
    leave: () => stopped.abort(),
  });
  try {
    await screen.go(node === end ? root : node);
    for (
      await pause(settings.pace, stopped.signal);
      !stopped.signal.aborted;
      await pause(settings.pace, stopped.signal)
    ) {
      const next = screen.nodeView.line[screen.index + 1];
      await (next ? screen.go(next.id) : toggleReplay(screen));
    }
  } finally {
    if (holds && !screen.signal.aborted) {
      await screen.command("resume", { show: screen.wanted });
    }
  }
}
