// Live analysis: the engine's candidates, in a list and on the board.

import { ApiError, gameInfo, pause, post } from "../api.js";
import { attempt, describeError, select } from "../controls.js";
import { html, redraw, refill } from "../dom.js";
import { explain } from "../game/explain.js";
import { compact, percent, sideName, t } from "../i18n.js";
import { lineView, moveName, moveStyle } from "../notation.js";
import { Confinement } from "./confine.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../types/review.js").Analysis} Analysis
 * @typedef {import("../types/review.js").Candidate} Candidate
 */

/** Tells this page's analysis from other tabs'. The server stops it when the page stops asking. */
const newWatcher = () => Math.random().toString(36).slice(2);
let watcher = newWatcher();
// Under a new name the analysis begins again, with the network just chosen.
document.addEventListener("networkchange", () => {
  watcher = newWatcher();
});
const listed = 4;

/** @param {GameScreen} screen */
export function toggleAnalysis(screen) {
  screen.analysing = !screen.analysing;
  screen.panel = screen.analysing ? "analysis" : screen.panel;
  screen.update();
}

/** @param {GameScreen} screen */
export function engineChooser(screen) {
  const outside = gameInfo(screen.nodeView.game).engines;
  const chooser = select(
    "engine",
    [["", "Kishi"], ...outside.map((name) => /** @type {[string, string]} */ ([name, name]))],
    "",
  );
  chooser.ariaLabel = t("form.engine");
  chooser.hidden = outside.length === 0;
  chooser.onchange = () => {
    screen.engine = chooser.value;
    screen.update();
  };
  screen.onChange(() => {
    chooser.value = screen.engine;
  });
  return chooser;
}

/** @param {GameScreen} screen */
export function analysisPanel(screen) {
  const toggle = html("input", { type: "checkbox", role: "switch", id: "analyse" });
  toggle.onchange = () => toggleAnalysis(screen);
  const effort = html("span", { class: "faint" });
  const lead = html("div", { class: "lead" });
  const trouble = html("div", { class: "trouble", role: "alert" });
  const list = html("div", { id: "candidates" });
  const confinement = new Confinement(screen);
  /** @type {Candidate[]} */
  let candidates = [];
  /** @type {Map<string, string>} What has been found to say of the moves at this node. */
  let reasons = new Map();

  /** @type {number[] | undefined} */
  let ownership;
  const ownersToggle = html("input", { type: "checkbox", role: "switch", id: "show-owners" });
  const owners = html("label", { class: "switch", hidden: true }, ownersToggle, t("network.owners"));
  const showOwners = () =>
    screen.board.setSigns("owners", ownersToggle.checked ? ownerSigns(screen, candidates, ownership) : []);
  ownersToggle.onchange = showOwners;

  // The rows stay in place while their text changes, so that a hover lasts.
  const rows = Array.from({ length: listed }, (_, i) => {
    const row = html("button", { class: "candidate" });
    const show = () => screen.preview(candidates[i]?.pv ?? undefined);
    const hide = () => screen.preview();
    Object.assign(row, { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide });
    row.onclick = () => {
      hide();
      return candidates[i] && screen.board.onMove?.(candidates[i].move);
    };
    return list.appendChild(row);
  });
  previewOnBoard(screen, () => candidates);

  /** @param {Analysis} [analysis] */
  function show(analysis) {
    const { game, position, line } = screen.nodeView;
    candidates = analysis?.candidates ?? [];
    // The best of a few moves is neither the engine's choice nor the position's value.
    const confined = !!confinement.moves;
    screen.setCandidates(analysis?.unvalued || confined ? [] : candidates);
    confinement.compare(analysis?.unvalued ? undefined : candidates[0]);
    rows.forEach((row, i) => {
      const candidate = candidates[i];
      row.disabled = !candidate;
      const why = reasons.get(candidate?.move);
      redraw(row, [candidate, why, moveStyle()], () => [
        ...(candidate ? cells(position, candidate).slice(0, analysis?.unvalued ? 1 : 4) : []),
        ...(why ? [html("span", { class: "why" }, why)] : []),
      ]);
      if (why) {
        list.classList.add("explained");
      }
    });
    const depth = analysis?.depth ? `${t("analysis.depth", { depth: analysis.depth })} · ` : "";
    effort.textContent = analysis?.nodes ? depth + t("analysis.nodes", { nodes: compact(analysis.nodes) }) : "";
    const bare = analysis?.unvalued && [screen.board.moveSign(analysis.best, { tone: "best" })];
    screen.board.setSigns("analysis", bare || signs(screen, candidates));
    ownership = analysis?.ownership;
    if (analysis) {
      owners.hidden = !ownership;
    }
    showOwners();
    lead.classList.toggle("unknown", !!bare || candidates.length === 0);
    if (candidates.length > 0 && !bare) {
      const value = position.to_play === 0 ? candidates[0].winrate : 1 - candidates[0].winrate;
      lead.style.setProperty("--share", String(value));
      const points = candidates[0].lead ?? 0;
      const ahead = points > 0 ? position.to_play : 1 - position.to_play;
      const by = (/** @type {number} */ side) => (points && side === ahead ? ` · ${signed(Math.abs(points))}` : "");
      const label = (/** @type {number} */ side) => `${sideName(game, side)} ${percent(side ? 1 - value : value)}`;
      refill(lead, ...[0, 1].map((side) => html("span", {}, label(side) + by(side))));
      const step = line[screen.index];
      if (!confined && !step.grade && step.value !== value) {
        step.value = value;
        step.lead = blackMargin(candidates[0], position.to_play);
        screen.dispatchEvent(new Event("change"));
      }
    }
  }

  /** @param {AbortSignal} signal */
  async function follow(signal) {
    const { id, node } = screen.nodeView;
    const request = { node, engine: screen.engine, watcher, only: confinement.moves };
    for (let wait = 60; !signal.aborted; wait = Math.min(wait + 60, 300)) {
      try {
        const analysis = await post(`games/${id}/analysis`, request, signal);
        /** @type {string[]} */
        const moves = (analysis.candidates ?? []).map((/** @type {Candidate} */ { move }) => move);
        if (moves.slice(0, listed).some((move) => !reasons.has(move))) {
          reasons = new Map([...reasons, ...(await explain(screen, node, moves, signal))]);
        }
        if (analysis.best) {
          show(analysis);
        }
        if (analysis.done) {
          return;
        }
      } catch (error) {
        if (error instanceof ApiError) {
          return refill(trouble, ...describeError(error));
        }
      }
      await pause(wait, signal);
    }
  }

  let [subject, running] = ["", new AbortController()];
  function sync() {
    const { nodeView, analysing, mode, engine } = screen;
    const over = nodeView.position.outcome || nodeView.position.legal.length === 0;
    const shown = analysing && !over && !mode?.hidesAnswers && !mode?.position;
    // An edit may give a node another position, or other rules.
    const position = JSON.stringify([nodeView.node, nodeView.position.position, nodeView.facts, engine]);
    confinement.update(shown, position);
    const only = confinement.moves;
    const wanted = shown && !document.hidden && only?.length !== 0 ? `${position} ${watcher} ${only}` : "";
    toggle.checked = analysing;
    list.hidden = lead.hidden = !shown;
    owners.hidden ||= !shown;
    if (wanted !== subject) {
      subject = wanted;
      running.abort();
      running = new AbortController();
      reasons = new Map();
      refill(trouble);
      show();
      attempt(() => wanted && follow(AbortSignal.any([running.signal, screen.signal])));
    }
  }
  screen.onChange(sync);
  for (const type of ["visibilitychange", "networkchange"]) {
    document.addEventListener(type, sync, { signal: screen.signal });
  }

  const label = html("label", { class: "switch" }, toggle, t("analysis.switch"));
  return [
    html("div", { class: "row heading" }, label, html("span", { class: "spacer" }), effort, engineChooser(screen)),
    trouble,
    confinement.element,
    lead,
    list,
    owners,
  ];
}

/** @param {number} amount */
const signed = (amount) => `${amount > 0 ? "+" : ""}${amount.toFixed(1)}`;

/** A score is in hundredths of a pawn or a stone. */
const scorePerUnit = 100;

/**
 * Returns a candidate's lead in points, or else its score in pawns or stones.
 * @param {Candidate} candidate
 */
const margin = ({ score, lead }) => (score === undefined ? lead : score / scorePerUnit);

/** @type {(candidate: Candidate, mover: number) => number | undefined} */
function blackMargin(candidate, mover) {
  const amount = margin(candidate);
  if (amount === undefined || candidate.mate) {
    return undefined;
  }
  return mover === 0 ? amount : -amount;
}

/** @type {(position: import("../types/position.js").Position, candidate: Candidate) => HTMLElement[]} */
function cells(position, candidate) {
  const { move, winrate, mate, repetition, proved, visits, pv } = candidate;
  const amount = margin(candidate);
  let detail = visits ? compact(visits) : "";
  if (amount !== undefined) {
    detail = signed(amount);
  }
  if (proved) {
    detail = t(`wudao.proved.${proved}`);
  } else if (mate) {
    detail = t(mate > 0 ? "analysis.winIn" : "analysis.lossIn", { plies: Math.abs(mate) });
  } else if (repetition) {
    detail = t("analysis.repetition");
  }
  return [
    html("b", {}, moveName(move, position)),
    html("span", {}, percent(winrate)),
    html("span", { class: "faint" }, detail),
    html("span", { class: "faint line" }, lineView(position, (pv ?? []).slice(0, 12), 1)),
  ];
}

/** @type {(screen: GameScreen, candidates: Candidate[]) => import("../types/position.js").Sign[]} */
function signs({ board, nodeView }, candidates) {
  const drawn = candidates.slice(0, nodeView.position.view.style === "stones" ? 8 : 3);
  const all = drawn.map(({ move, winrate, visits, score, lead, mate }, rank) => {
    // In a decided game only the points tell the moves apart.
    const points = lead === undefined ? 0 : (candidates[0].lead ?? lead) - lead;
    const loss = Math.max(candidates[0].winrate - winrate, 0.03 * points);
    const tone = rank === 0 ? "best" : loss < 0.04 ? "good" : loss < 0.12 ? "warn" : "bad";
    const effort = score === undefined && !mate && visits ? compact(visits) : undefined;
    const note = lead === undefined ? effort : signed(lead);
    return board.moveSign(move, { tone, text: String(Math.round(100 * winrate)), note, strength: rank ? 0.9 : 1 });
  });
  return all.reverse(); // the better moves go on top
}

/**
 * Marks the empty points, and the stones in danger, with who is likely to have them.
 * @type {(screen: GameScreen, candidates: Candidate[], ownership?: number[]) => import("../types/position.js").Sign[]}
 */
function ownerSigns({ nodeView: { position } }, candidates, ownership = []) {
  return ownership.flatMap((share, i) => {
    const [cell, owner] = [position.view.cells[i], share > 0 ? position.to_play : 1 - position.to_play];
    const sign = { shape: "owner", cell: cell.name, tone: owner ? "white" : "black", strength: Math.abs(share) };
    const taken = cell.side === owner || candidates.some(({ move }) => move === cell.name);
    return sign.strength > 0.15 && !taken ? [sign] : [];
  });
}

/**
 * Plays a candidate's variation out when the mouse rests on its point.
 * @param {GameScreen} screen
 * @param {() => Candidate[]} candidates
 */
function previewOnBoard(screen, candidates) {
  const { board } = screen;
  let [timer, previewed] = [0, false];
  const end = () => {
    clearTimeout(timer);
    if (previewed) {
      previewed = false;
      screen.preview();
    }
  };
  board.onHover = (cell) => {
    end();
    timer = setTimeout(() => {
      const pv = candidates().find(({ move }) => move === cell)?.pv;
      previewed = !!pv;
      return pv && screen.preview(pv);
    }, 450);
  };
  board.element.addEventListener("pointerdown", end, { capture: true });
}
