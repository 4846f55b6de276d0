// The tree of variations. The server lays out a graph of bounded size, and only the part in sight is drawn.

import { get, Unreachable } from "../api.js";
import { attempt } from "../controls.js";
import { html, redraw, svg } from "../dom.js";
import { t } from "../i18n.js";
import { moveStyle } from "../notation.js";
import { settings } from "../settings.js";
import { visitOnPress } from "./movelist.js";
import { cellSize, centreOf, drawGraph } from "./treedrawing.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {import("../types/node.js").TreeGraph} TreeGraph
 * @typedef {import("../types/node.js").GraphNode} GraphNode
 */

/** The part that is drawn ends on multiples of so many cells, so that most scrolling draws nothing. */
const block = 6;
/** A window on a long line is fetched again after so many moves, well before its end is reached. */
const movesPerWindow = 100;

/**
 * Whether there is a tree to see. Every line passes the first fork.
 * @param {GameScreen} screen
 */
export const hasTree = ({ nodeView, editing, mode }) =>
  !mode?.hidesAnswers && (editing || nodeView.line.some(({ others, after }) => others || after));

/** @param {GameScreen} screen */
export const treeView = (screen) => new TreeView(screen).element;

class TreeView {
  /** @type {TreeGraph} */
  #graph = { revision: -1, nodes: [], whole: false };
  /** @type {Map<number, GraphNode>} */
  #byId = new Map();
  #fetchedFor = { record: "", place: "" };
  #fetching = false;
  #graphsFetched = 0;
  /** The node that was last scrolled to. */
  #followed = -1;
  #picture = svg("svg", { "aria-hidden": true });

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
    const attributes = { id: "tree", role: "group", "aria-label": t("do.tree"), tabindex: -1, hidden: true };
    this.element = html("div", attributes, this.#picture);
    visitOnPress(this.element, screen);
    this.element.addEventListener("scroll", () => this.#draw(), { passive: true });
    const resizing = new ResizeObserver(() => {
      this.#followed = -1;
      this.#show();
    });
    resizing.observe(this.element);
    screen.signal.addEventListener("abort", () => resizing.disconnect());
    screen.onChange(() => {
      this.element.hidden = !settings.tree || !hasTree(screen);
      if (!this.element.hidden) {
        this.#show();
        attempt(() => this.#catchUp());
      }
    });
  }

  /** Returns all that the graph depends on. A review's grades on the line shown come with the node view. */
  #needs() {
    const { revision, root, end, line, review } = this.screen.nodeView;
    const place = [end, Math.floor(line[this.screen.index].number / movesPerWindow)];
    return { record: [revision, root, review.running].join(), place: place.join() };
  }

  #isStale() {
    const { record, place } = this.#needs();
    return record !== this.#fetchedFor.record || (!this.#graph.whole && place !== this.#fetchedFor.place);
  }

  /** Fetches one graph at a time, until it has the one for the node shown. */
  async #catchUp() {
    if (this.#fetching) {
      return;
    }
    this.#fetching = true;
    try {
      while (this.#isStale()) {
        const { id, node, end } = this.screen.nodeView;
        const asked = this.#needs();
        this.element.ariaBusy = "true";
        this.#accept(await get(`games/${id}/tree`, { node, toward: end }, this.screen.signal));
        this.#fetchedFor = asked;
      }
    } catch (error) {
      // The status line tells of a server that is away, and its return brings a change.
      if (!(error instanceof Unreachable)) {
        throw error;
      }
    } finally {
      this.#fetching = false;
      this.element.ariaBusy = "false";
    }
  }

  /**
   * Replaces the graph, and keeps the node shown where it is on the screen.
   * @param {TreeGraph} graph
   */
  #accept(graph) {
    const { element } = this;
    const { node } = this.screen.nodeView;
    const before = this.#byId.get(node);
    const { scrollLeft, scrollTop } = element;
    this.#graph = graph;
    this.#graphsFetched++;
    this.#byId = new Map(graph.nodes.map((n) => [n.id, n]));
    const columns = Math.max(...graph.nodes.map(({ column }) => column)) + 2;
    const rows = Math.max(...graph.nodes.map(({ row }) => row)) + 1.5;
    this.#picture.setAttribute("width", String(columns * cellSize));
    this.#picture.setAttribute("height", String(rows * cellSize));

    const after = this.#byId.get(node);
    if (before && after) {
      const left = scrollLeft + (after.column - before.column) * cellSize;
      element.scrollTo(left, scrollTop + (after.row - before.row) * cellSize);
    }
    this.#show();
  }

  /** Scrolls to the node shown, if that is a new one, and draws. */
  #show() {
    const { element } = this;
    const current = this.#byId.get(this.screen.nodeView.node);
    if (current && current.id !== this.#followed) {
      this.#followed = current.id;
      const { x, y } = centreOf(current);
      element.scrollTo(
        keptInSight(x, element.scrollLeft, element.clientWidth),
        keptInSight(y, element.scrollTop, element.clientHeight),
      );
    }
    this.#draw();
  }

  #draw() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const { nodeView } = this.screen;
    const sight = { columns: cellRange(scrollLeft, clientWidth), rows: cellRange(scrollTop, clientHeight) };
    const line = nodeView.line.map(({ id, grade }) => [id, grade]);
    const subject = [this.#graphsFetched, sight, line, nodeView.node, moveStyle()];
    redraw(this.#picture, subject, () => drawGraph(this.#graph.nodes, sight, nodeView));
  }
}

/**
 * Returns the scroll position nearest to the present one that shows a point, with room around it.
 * @type {(point: number, scroll: number, size: number) => number}
 */
function keptInSight(point, scroll, size) {
  const margin = Math.min(2.5 * cellSize, size / 2);
  return Math.min(Math.max(scroll, point + margin - size), point - margin);
}

/**
 * Returns the first and the last cell to draw along one direction.
 * @type {(scroll: number, size: number) => number[]}
 */
function cellRange(scroll, size) {
  const blockSize = block * cellSize;
  return [Math.floor(scroll / blockSize) * block - 1, Math.ceil((scroll + size) / blockSize) * block];
}
