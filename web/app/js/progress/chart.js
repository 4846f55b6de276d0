// The loss of a move in each phase: the latest games against those before, and a chart over all of them.

import { html, refill, svg } from "../dom.js";
import { dateText } from "../facts.js";
import { t } from "../i18n.js";
import { lossNumber, periodText, phases } from "./report.js";

/**
 * @typedef {import("./report.js").Report} Report
 * @typedef {{x: (period: number) => number, y: (loss: number) => number}} Scales
 */

// In pixels. The inset keeps the first and last points off the axes.
const height = 260;
const margin = { left: 44, right: 8, top: 12, bottom: 28 };
const inset = 16;
const dateWidth = 110;
const mostTicks = 5;

/** @type {Record<string, string>} A marker for each phase, so that colour is not all that tells them apart. */
const markers = {
  opening: "M0-4a4 4 0 1 0 .01 0z",
  "middle-game": "M-3.6-3.6h7.2v7.2h-7.2z",
  endgame: "M0-5 4.8 3.6h-9.6z",
};

/**
 * @param {Report} report
 * @param {AbortSignal} signal ends the chart's life
 */
export function lossCard(report, signal) {
  const title = t(`progress.loss.${report.unit}`);
  const frame = html("div", { class: "progress-chart" });
  const observer = new ResizeObserver(() => {
    if (frame.clientWidth > 0) {
      refill(frame, chart(report, frame.clientWidth, title));
    }
  });
  observer.observe(frame);
  signal.addEventListener("abort", () => observer.disconnect());
  const gamesEach = Math.round(report.games / report.periods.length);
  const grouped = report.games > report.periods.length;
  return html(
    "section",
    { class: "card" },
    html("h2", {}, title),
    html("p", { class: "faint" }, t("progress.recent", { games: report.recent?.games ?? 0 })),
    html("div", { class: "progress-phases" }, ...phases.map((phase) => phaseTile(report, phase))),
    frame,
    html("p", { class: "faint" }, grouped ? t("progress.grouped", { games: gamesEach }) : t("progress.single")),
  );
}

/**
 * Gives a phase's recent figure, and serves as the chart's legend.
 * @type {(report: Report, phase: string) => HTMLElement}
 */
function phaseTile({ recent, earlier, unit }, phase) {
  const now = recent?.lost[phase];
  const before = earlier?.lost[phase];
  const digits = unit === "points" ? 2 : 1;
  const key = svg(
    "svg",
    { viewBox: "-11 -6 22 12", "aria-hidden": true },
    svg("path", { class: "line", d: "M-11 0H11" }),
    svg("path", { class: "marker", d: markers[phase] }),
  );
  return html(
    "div",
    { "data-phase": phase },
    html("span", {}, key, t(`phase.${phase}`)),
    html("b", {}, now === undefined ? "–" : lossNumber(now, unit, digits)),
    before !== undefined && html("small", {}, t("progress.before", { loss: lossNumber(before, unit, digits) })),
  );
}

/**
 * Returns round values from zero that reach a loss.
 * @param {number} highest
 */
function ticksTo(highest) {
  const magnitude = 10 ** Math.floor(Math.log10(highest / mostTicks));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * mostTicks >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, i) => i * step);
}

/** @type {(report: Report, width: number, title: string) => SVGElement} */
function chart(report, width, title) {
  const { periods, unit } = report;
  const leastScale = unit === "points" ? 0.5 : 0.01;
  const ticks = ticksTo(Math.max(leastScale, ...periods.flatMap(({ lost }) => Object.values(lost))));
  const top = ticks[ticks.length - 1];
  const span = width - margin.left - margin.right - 2 * inset;
  /** @type {Scales} */
  const scales = {
    x: (period) => margin.left + inset + span * (periods.length > 1 ? period / (periods.length - 1) : 0.5),
    y: (loss) => height - margin.bottom - ((height - margin.bottom - margin.top) * loss) / top,
  };
  const grid = ticks.flatMap((loss) => [
    svg("path", { class: loss ? "grid" : "axis", d: `M${margin.left} ${scales.y(loss)}H${width - margin.right}` }),
    svg("text", { class: "tick", x: margin.left - 7, y: scales.y(loss) + 4 }, lossNumber(loss, unit)),
  ]);
  return svg(
    "svg",
    { width, height, role: "group", "aria-label": title },
    ...grid,
    ...dateLabels(report, scales, span),
    ...periods.map((_, i) => column(report, i, scales, span)),
    ...phases.map((phase) => series(report, phase, scales)),
  );
}

/**
 * Labels the first period, the last, and as many between as there is room for.
 * @type {(report: Report, scales: Scales, span: number) => SVGElement[]}
 */
function dateLabels({ periods }, { x, y }, span) {
  const last = periods.length - 1;
  // The labels at the ends lean inward, and so need more room.
  const stride = Math.ceil((1.5 * dateWidth * last) / span) || 1;
  const labelled = periods.map((_, i) => i).filter((i) => i === last || (i % stride === 0 && last - i >= stride));
  return labelled.flatMap((i) => {
    const date = i === 0 ? periods[i].from : periods[i].to;
    const lean = Number(i === 0) - Number(i === last);
    const anchor = ["end", "middle", "start"][lean + 1];
    return [
      svg("path", { class: "axis", d: `M${x(i)} ${y(0)}v5` }),
      svg("text", { x: x(i) - lean * inset, y: y(0) + 20, "text-anchor": anchor }, dateText(date)),
    ];
  });
}

/**
 * Makes the strip over a period, which gives its figures and, if it is one game, opens that.
 * @type {(report: Report, index: number, scales: Scales, span: number) => SVGElement}
 */
function column({ periods, unit }, index, { x, y }, span) {
  const period = periods[index];
  const figures = phases
    .filter((phase) => phase in period.lost)
    .map((phase) => `${t(`phase.${phase}`)}: ${lossNumber(period.lost[phase], unit)}`);
  const text = [periodText(period), ...figures].join("\n");
  const width = Math.min(span / Math.max(periods.length - 1, 1), 2 * inset);
  const strip = svg(
    "rect",
    { class: "period", x: x(index) - width / 2, y: margin.top, width, height: y(0) - margin.top },
    svg("title", {}, text),
  );
  return period.games === 1
    ? svg("a", { href: `#/game/${period.game}/${period.node}`, "aria-label": text }, strip)
    : strip;
}

/** @type {(report: Report, phase: string, scales: Scales) => SVGElement} */
function series({ periods }, phase, { x, y }) {
  const points = periods.flatMap(({ lost }, i) => (phase in lost ? `${x(i)} ${y(lost[phase])}` : []));
  return svg(
    "g",
    { class: "series", "data-phase": phase },
    points.length > 1 && svg("path", { class: "line", d: `M${points.join("L")}` }),
    ...points.map((point) => svg("path", { class: "marker", d: markers[phase], transform: `translate(${point})` })),
  );
}
