// The evaluation graph: the first player's chance of winning along the line.

import { html, redraw, svg } from "../dom.js";
import { percent, sideName, t } from "../i18n.js";

/** @param {import("./screen.js").GameScreen} screen */
export function graphView(screen) {
  const element = html("div", { id: "graph", role: "img" });
  /** @param {PointerEvent} event */
  const seek = (event) => {
    const { line } = screen.nodeView;
    const { left, width } = element.getBoundingClientRect();
    screen.visit(
      event.buttons === 1 ? line[Math.round(((event.clientX - left) / width) * (line.length - 1))]?.id : undefined,
    );
  };
  element.onpointerdown = seek;
  element.onpointermove = seek;

  screen.onChange(() => {
    const { line, game } = screen.nodeView;
    const x = (/** @type {number} */ i) => (100 * i) / Math.max(line.length - 1, 1);
    const known = line.flatMap(({ value, grade }, i) =>
      value === undefined ? [] : { x: x(i), y: 100 - 100 * value, grade },
    );
    element.hidden =
      known.length < 2 ||
      !!screen.mode?.hidesAnswers ||
      (screen.live && !screen.analysing && screen.panel !== "review");
    const value = line[screen.index].value;
    element.ariaLabel = `${t("graph.label", { side: sideName(game, 0) })} ${value === undefined ? "" : percent(value)}`;
    element.title = element.ariaLabel;
    if (element.hidden) {
      return;
    }
    redraw(element, [known, screen.index], () => {
      const curve = known.map((point) => `${point.x} ${point.y}`).join("L");
      const faults = known.filter(({ grade = "" }) => ["inaccuracy", "mistake", "blunder"].includes(grade));
      return [
        svg(
          "svg",
          { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
          svg("path", { class: "area", d: `M${known[0].x} 100L${curve}V100Z` }),
          svg("path", { class: "middle", d: "M0 50H100" }),
          svg("path", { class: "here", d: `M${x(screen.index)} 0V100` }),
          ...faults.map((point) => svg("path", { class: `fault ${point.grade}`, d: `M${point.x} ${point.y}h0` })),
        ),
      ];
    });
  });
  return element;
}
