// The explorer: what was played in this position or shape, in the library or among the masters.

import { ApiError, post } from "../api.js";
import { attempt, button, describeError, field, numberInput, readNumber, segments, select } from "../controls.js";
import { html, redraw, refill } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { acceptDrops, libraryEvents, progressView, sourceNote } from "../library/adding.js";
import { filterFields, filterOf, gameView, valuesOf } from "../library/games.js";
import { openingView } from "../library/opening.js";
import { markWildcards, regionSigns, wildcardSigns } from "../library/region.js";
import { bookView } from "../library/replies.js";
import { continuationRows, continuationSigns, showOpinion, summary, yearsChart } from "../library/results.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../library/results.js").Answer} Answer
 * @typedef {object} Search
 * @property {string} area "board", "corner", "region", or "shape" for the replies to the last move
 * @property {string[]} corners of the region
 * @property {import("../library/region.js").Wildcards} wildcards
 * @property {boolean} anywhere
 * @property {string} source or "" to leave it to the server
 * @property {import("../library/games.js").Values} values of the filters
 * @property {boolean} [open] whether the panel was open when its game was left
 * @property {{place: string, limit: number, scrolls: number[]}} [left]
 *   where the list of games was when one of them was opened
 */

const [fewMoves, fewGames] = [6, 10];

/** @type {Map<number, Search>} The search of each game seen, so that going back finds it as it was. */
const searches = new Map();

/** @returns {Search} */
const newSearch = () => ({ area: "board", corners: [], wildcards: {}, anywhere: false, source: "", values: {} });

/**
 * Has the explorer open when a game is next shown.
 * @param {number} id
 * @param {Partial<Search>} search
 */
export function explore(id, search = {}) {
  searches.set(id, { ...newSearch(), ...search, open: true, left: undefined });
}

/** @param {Search} search */
function questionOf({ area, corners, wildcards, anywhere, source, values }) {
  if (source === "masters") {
    return { area, source };
  }
  const number = (/** @type {string} */ name) => (values[name] ? readNumber(values[name]) : undefined);
  const first = number("first") ?? 0;
  const last = number("last");
  return {
    ...(area === "region" ? { area, corners, wildcards, anywhere } : { area }),
    source,
    filter: filterOf(values),
    no_swap: !!values.fixed,
    next: number("next"),
    first_move: first,
    last_move: last === undefined ? last : Math.max(last, first),
  };
}

/**
 * @param {string} game
 * @param {boolean} shapes whether the game is searched for shapes, and not only for positions
 * @param {import("../library/games.js").Values} values
 */
function filtersForm(game, shapes, values) {
  const number = (/** @type {string} */ name) =>
    numberInput({ name, value: values[name], placeholder: t(`filter.${name}`) }, { min: 0, max: 20000, whole: true });
  const sides = [0, 1].map((side) => /** @type {[string, string]} */ ([String(side), sideName(game, side)]));
  const fixed = html("input", { type: "checkbox", role: "switch", name: "fixed", checked: !!values.fixed });
  return html(
    "form",
    { class: "filters" },
    ...filterFields(game, values),
    field(t("filter.moves"), number("first"), number("last")),
    shapes && field(t("filter.next"), select("next", [["", t("filter.any")], ...sides], values.next ?? "")),
    shapes && html("label", { class: "switch" }, fixed, t("filter.fixed")),
  );
}

/**
 * Makes the controls of a search, and returns them with the way to bring them up to date.
 * @param {GameScreen} screen
 * @param {Search} search
 * @param {ReturnType<typeof bookView> | undefined} book of a game that is searched for shapes
 */
function controlsOf(screen, search, book) {
  const shapes = !!book;
  /** @param {Partial<Search>} changes */
  const change = (changes) => {
    Object.assign(search, changes);
    screen.update();
  };
  /** @type {(key: string, names: string[]) => [string, string][]} */
  const choices = (key, names) => names.map((name) => [name, t(`explorer.${key}.${name}`)]);
  const areas = segments("area", choices("area", ["board", "corner", "shape", "region"]), search.area);
  areas.oninput = ({ target }) => {
    const { value: area } = /** @type {HTMLInputElement} */ (target);
    change({ area, source: area === "region" && search.source === "masters" ? "" : search.source });
  };
  const sources = select("source", choices("source", ["masters", "library"]), "");
  sources.ariaLabel = t("explorer.source");
  sources.onchange = () => change({ source: sources.value });
  const anywhere = html("input", { type: "checkbox", role: "switch", id: "anywhere", checked: search.anywhere });
  anywhere.onchange = () => change({ anywhere: anywhere.checked });
  const regionRow = html(
    "div",
    { class: "row" },
    html("label", { class: "switch" }, anywhere, t("explorer.anywhere")),
    html("span", { class: "spacer" }),
    button("wildcards", () => markWildcards(screen, search)),
  );
  const engine = html("input", { type: "checkbox", role: "switch", id: "explore-engine" });
  engine.onchange = () => {
    screen.analysing = engine.checked;
    screen.update();
  };
  const form = filtersForm(screen.nodeView.game, shapes, search.values);
  form.oninput = () => change({ values: valuesOf(form), source: "library" });
  form.onsubmit = (event) => event.preventDefault();
  const filters = button("filters", () => {
    form.hidden = !form.hidden;
    screen.update();
  });
  form.hidden = Object.keys(search.values).length === 0;
  if (shapes) {
    screen.regionHandlers.set("explorer", (cells) => {
      const source = search.source === "masters" ? "" : search.source;
      change({ area: "region", corners: [cells[0], cells[cells.length - 1]], wildcards: {}, source });
    });
  }

  /** @param {Answer} [answer] */
  function refresh(answer) {
    for (const radio of areas.querySelectorAll("input")) {
      radio.checked = radio.value === search.area;
    }
    sources.value = search.area === "region" ? "library" : search.source || (answer?.source ?? "masters");
    // The pattern book has one source, and no games to filter.
    const fromBook = search.area === "shape";
    sources.value = fromBook ? "masters" : sources.value;
    sources.disabled = fromBook || search.area === "region";
    filters.disabled = fromBook;
    form.hidden ||= fromBook;
    regionRow.hidden = search.area !== "region" || search.corners.length === 0;
    engine.checked = screen.analysing;
    const narrowed = Object.keys(search.values).length > 0 && search.source !== "masters";
    filters.classList.toggle("primary", narrowed);
    filters.ariaExpanded = String(!form.hidden);
  }
  const engineLabel = html("label", { class: "switch" }, engine, t("analysis.switch"));
  const elements = [
    ...(book ? [areas, html("div", { class: "row where" }, sources, book.chooser), book.legend, regionRow] : []),
    html("div", { class: "row" }, engineLabel, html("span", { class: "spacer" }), filters),
  ];
  return { elements, form, refresh };
}

/** @param {GameScreen} screen */
export function explorerPanel(screen) {
  const { id, game } = screen.nodeView;
  const search = searches.get(id) ?? newSearch();
  searches.set(id, search);
  if (search.open) {
    screen.panel = "explorer";
  }
  const book = game === "go" ? bookView(screen) : undefined;
  const controls = controlsOf(screen, search, book);
  const found = html("div", { id: "found", role: "status" });
  const moves = html("div", { id: "continuations" });
  const years = html("div", { id: "years", class: "faint" });
  const games = html("div", { id: "matches" });
  const results = html("div", { class: "results" }, moves, years, games);
  /** @type {Answer | undefined} */
  let answer;
  let [allMoves, limit, generation] = [false, fewGames, 0];

  /** Which of these scrolls depends on the layout. */
  const scrollers = () => [element.parentElement, element.closest(".panels")].flatMap((scroller) => scroller ?? []);

  /** @param {import("../library/results.js").Match} match */
  function matchView(match) {
    const { corners } = match;
    const there = corners && search.area !== "board" ? { area: "region", corners, wildcards: {} } : {};
    const note = t(match.swapped ? "explorer.at.swapped" : "explorer.at", { move: match.move });
    return gameView(match, note, match.node, (opened) => {
      search.left = { place, limit, scrolls: scrollers().map(({ scrollTop }) => scrollTop) };
      explore(opened, { ...search, ...there });
    });
  }

  /** @type {(name: string, action: () => void) => HTMLElement} */
  const more = (name, action) => button(name, action, { label: t("do.more") });

  /** @param {Answer} answer */
  function gamesView({ source, searched, games, matches }) {
    if (source === "masters" || (searched === 0 && Object.keys(search.values).length === 0)) {
      const why = t(source === "library" ? "explorer.empty" : games ? "explorer.builtIn" : "explorer.rare");
      const link = html("a", { href: "#/library" }, t("page.library"));
      return [html("p", { class: "faint" }, why, " ", link), game === "go" && sourceNote()];
    }
    const longer = () => {
      limit *= 3;
      screen.update();
    };
    return [...matches.map(matchView), matches.length < games && more("moreGames", longer)];
  }

  function show() {
    const known = answer;
    const unfold = () => {
      allMoves = true;
      show();
    };
    const [label, ...figures] = known ? summary(game, known) : [waiting() ? t("explorer.drag") : ""];
    const listed = known?.matches.length
      ? button("toGames", () => games.scrollIntoView({ block: "nearest" }), { label })
      : label;
    refill(found, listed, ...figures.map((figure) => ` · ${figure}`));
    redraw(moves, [known?.continuations, known?.corners, screen.nodeView.position.to_play, allMoves], () =>
      known?.continuations.length
        ? [
            ...continuationRows(screen, known, allMoves ? Number.POSITIVE_INFINITY : fewMoves),
            !allMoves && known.continuations.length > fewMoves && more("moreMoves", unfold),
          ]
        : [],
    );
    redraw(years, known?.years ?? 0, () => yearsChart(known?.years ?? []));
    redraw(games, known ?? 0, () => (known ? gamesView(known) : []));
    showOpinion(screen, moves);
    mark();
  }

  const waiting = () => search.area === "region" && search.corners.length === 0;
  const shown = () =>
    screen.panel === "explorer" && screen.connected && !screen.mode?.hidesAnswers && !screen.mode?.position;
  function mark() {
    const { board, mode } = screen;
    const region = shown() && search.area === "region";
    board.setSigns("searched", regionSigns(screen, region ? search.corners : answer?.corners), { tint: true });
    const continuations = answer && !results.inert && mode?.name !== "wildcards" ? answer.continuations : [];
    board.setSigns("wildcards", wildcardSigns(region ? search.wildcards : {}));
    board.setSigns("explorer", continuationSigns(screen, continuations));
    controls.refresh(answer);
    // A position is soon unique, and then its shapes are all that masters have played.
    const unique = search.area === "board" && answer?.continuations.length === 0 && !!screen.nodeView.position.last;
    book?.listReplies(shown() && (search.area === "shape" || unique));
  }

  let [subject, place, running] = ["", "", new AbortController()];
  function sync() {
    const { node, position } = screen.nodeView;
    search.open = screen.panel === "explorer";
    const question = questionOf(search);
    const here = JSON.stringify([node, position.position, question]);
    if (here !== place) {
      [place, allMoves, limit] = [here, false, search.left?.place === here ? search.left.limit : fewGames];
    }
    const wanted = shown() ? `${here} ${limit} ${generation} ${screen.live}` : "";
    if (wanted !== subject) {
      // The old results stay until the new ones come, so that stepping does not flicker.
      results.inert = !subject.startsWith(here);
      subject = wanted;
      running.abort();
      running = new AbortController();
      const signal = AbortSignal.any([running.signal, screen.signal]);
      attempt(() => ask(wanted && !waiting() && search.area !== "shape" ? { ...question, limit } : undefined, signal));
    }
    mark();
  }

  /** @param {NonNullable<Search["left"]>} left */
  function returnTo(left) {
    if (left.place === place) {
      for (const [i, scroller] of scrollers().entries()) {
        scroller.scrollTop = left.scrolls[i];
      }
    }
  }

  /** @type {(question: object | undefined, signal: AbortSignal) => Promise<void>} */
  async function ask(question, signal) {
    /** @type {unknown} The screen itself deals with a lost connection, and with a node that has just gone. */
    let failure;
    const keep = (/** @type {unknown} */ error) => {
      failure = error instanceof ApiError && error.key !== "error.stale" && error;
    };
    const got =
      question && (await post(`games/${id}/explore`, { ...question, node: screen.nodeView.node }, signal).catch(keep));
    if (!signal.aborted) {
      answer = got;
      results.inert = false;
      show();
      if (answer && search.left) {
        returnTo(search.left);
        search.left = undefined;
      }
      if (failure) {
        refill(found, html("div", { class: "trouble" }, ...describeError(failure)));
      }
    }
  }

  screen.onChange(sync);
  screen.addEventListener("candidates", () => showOpinion(screen, moves));
  const reload = () => {
    generation++;
    sync();
  };
  libraryEvents.addEventListener("change", reload, { signal: screen.signal });
  const element = html(
    "div",
    { class: "explorer" },
    ...controls.elements,
    game === "minishogi" && openingView(screen, shown),
    progressView(screen.signal),
    found,
    controls.form,
    book?.list,
    results,
  );
  acceptDrops(element, screen.signal);
  return [element];
}
