// The two players, with their tallies and clocks.

import { html, redraw } from "../dom.js";
import { rankText } from "../facts.js";
import { playerNames, sideName, t } from "../i18n.js";

/** @param {import("./screen.js").GameScreen} screen */
export function playersView(screen) {
  const element = html("div", { class: "players" });
  const clocks = [0, 1].map(() => html("div", { class: "clock", role: "timer" }));

  const tick = () => {
    const { play, mover, spent } = screen.nodeView;
    clocks.forEach((face, side) => {
      const clock = play?.clocks?.[side];
      const running = side === mover && !!screen.nodeView.running && screen.connected;
      face.hidden = !clock;
      if (clock) {
        const { left, periods } = reading(
          clock,
          side === mover ? spent + (running ? performance.now() - screen.received : 0) : 0,
        );
        face.classList.toggle("running", running);
        face.classList.toggle("low", left < 10_000);
        const overtime = periods > 0 && `${periods} × ${clock.period / 1000}`;
        redraw(face, [digits(left), overtime], () => [digits(left), overtime && html("small", {}, overtime)]);
      }
    });
  };
  const timer = screen.nodeView.play?.clocks && setInterval(tick, 100);
  screen.signal.addEventListener("abort", () => clearInterval(timer));

  screen.onChange(() => {
    const { game, names, ranks, play, position } = screen.nodeView;
    const { tallies, style } = (screen.mode?.position ?? position).view;
    const players = playerNames(game, names, play);
    const turn = position.outcome || (screen.atHead && play?.phase !== "playing") ? -1 : position.to_play;
    document.title = `${players.join(" – ")} · Kishi`;
    redraw(element, [players, ranks, tallies, turn], () =>
      players.map((name, side) => {
        const facts = (tallies[side] ?? []).map(({ key, value }) => t(`tally.${key}`, { value }));
        // An engine's name says how strong it is.
        const rank = play?.players[side] ? "" : rankText(ranks?.[side]);
        return html(
          "div",
          { class: `player${side === turn ? " turn" : ""}` },
          html("span", { class: `token ${style} side-${side}`, role: "img", "aria-label": sideName(game, side) }),
          html(
            "span",
            { class: "who" },
            html("bdi", { class: "name", title: name }, name),
            rank && html("bdi", { class: "rank" }, rank),
          ),
          html(
            "span",
            { class: "tally" },
            facts.join(" · ") || (name === sideName(game, side) ? "" : sideName(game, side)),
          ),
          clocks[side],
        );
      }),
    );
    tick();
  });
  return element;
}

/**
 * Says what a clock shows some time into a turn. Only the server calls a loss on time.
 * @param {import("../types/play.js").Clock} clock
 * @param {number} spent
 */
function reading({ main, period, periods }, spent) {
  if (spent < main || periods === 0) {
    return { left: Math.max(main - spent, 0), periods };
  }
  const lost = Math.floor((spent - main) / period);
  return lost < periods
    ? { left: period - ((spent - main) % period), periods: periods - lost }
    : { left: 0, periods: 0 };
}

/** @param {number} milliseconds */
function digits(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}`;
}
