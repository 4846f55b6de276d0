// The editing tools. One table gives the buttons, their keys and the help. They show only when asked for.

import { button, icon, segments } from "../controls.js";
import { openGameInfo } from "../dialogs/gameinfo.js";
import { html, redraw } from "../dom.js";
import { numbersChoice } from "../game/numbers.js";
import { hasTree } from "../game/tree.js";
import { t } from "../i18n.js";
import { openEditor } from "../panels/record.js";
import { changeSettings, settings } from "../settings.js";
import * as actions from "./actions.js";
import * as brushes from "./brushes.js";
import { addToTrainer, makeProblem } from "./problem.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../controls.js").Icon} Icon
 * @typedef {(screen: GameScreen) => boolean} Test
 *
 * @typedef {object} Action
 * @property {string} name its label is the message "do.NAME"
 * @property {string} [key] as keyName in keys.js has it
 * @property {Icon} [icon]
 * @property {string} [glyph] in place of an icon
 * @property {string} [caption] the key of a few words beside the icon
 * @property {(screen: GameScreen) => unknown} run
 * @property {Test} [pressed]
 * @property {Test} [enabled]
 * @property {Test} [offered]
 */

const ring = "M12 4.5a7.5 7.5 0 1 0 .01 0";

/** Strokes on a grid of 24. */
const paths = {
  playTool: "M6 3l12 10-5.5.7 3 6-2.6 1.3-3-6L6 19z",
  triangle: "M12 4.5 20 19H4z",
  square: "M5 5h14v14H5z",
  circle: ring,
  cross: "M5 5l14 14M19 5 5 19",
  label: "M5 8V5h14v3M12 5v14M9 19h6",
  arrow: "M5 19 19 5M10 5h9v9",
  line: "M5 19 19 5",
  eraseMarks: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11",
  clearMarks: "M4 4h16v16H4zM9 9l6 6M15 9l-6 6",
  blackStone: ring,
  whiteStone: ring,
  noStone: `${ring}M7 17 17 7`,
  arrange: "M4 4h16v16H4zM4 12h16M12 4v16",
  switchTurn: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  figure: "M4 3h16v13H4zM7 20.5h10M9 8v.1M15 11v.1",
  editInfo: "M12 3a9 9 0 1 0 .01 0M12 11v6M12 7.5v.1",
  raise: "M12 19V5M6 11l6-6 6 6",
  lower: "M12 5v14M6 13l6 6 6-6",
  cutBranch: "M7 15a3 3 0 1 0 .01 0M17 15a3 3 0 1 0 .01 0M8.5 15.5 17 3M15.5 15.5 7 3",
  pasteBranch: "M8 5H5v16h14V5h-3M8 3h8v4H8z",
  makeProblem: "M4 20 15 9M17 3v4M15 5h4M20 10v3M18.5 11.5h3M9 4v3M7.5 5.5h3",
  addProblem: "M4 6h12M4 11h12M4 16h7M18 14v7M14.5 17.5h7",
  redoEdit: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  tree: "M3 6h18M6 6l6 6h9M6 6v6l6 6h5",
};

export const redoIcon = { path: paths.redoEdit };

/** @param {keyof typeof paths} name */
const drawn = (name) => ({ name, icon: { path: paths[name] } });

/** @type {Test} */
const hasStones = ({ nodeView }) => nodeView.position.view.style === "stones";
/** @type {Test} */
const hasMove = (screen) => !!actions.currentStep(screen).move;
/** @type {Test} */
const belowRoot = ({ nodeView }) => nodeView.node !== nodeView.root;
/** @type {Test} */
const belowFork = ({ nodeView, index }) => nodeView.line.slice(0, index + 1).some(({ others }) => others);

/**
 * Makes the action that picks up a tool for the board, or puts it down again.
 * @param {Pick<Action, "name" | "icon" | "glyph" | "offered">} look
 * @param {string} key
 * @param {(screen: GameScreen, name: string) => import("../game/screen.js").Tool | undefined} create
 * @returns {Action}
 */
function brush(look, key, create) {
  /** @type {Test} */
  const pressed = ({ tool }) => (tool?.name ?? "playTool") === look.name;
  /** @param {GameScreen} screen */
  function run(screen) {
    screen.tool = pressed(screen) ? undefined : create(screen, look.name);
    screen.setMode();
  }
  return { ...look, key, pressed, run };
}

/** @type {(name: keyof typeof paths, key: string, side: number) => Action} */
const stone = (name, key, side) =>
  brush({ ...drawn(name), offered: hasStones }, key, (screen) => brushes.stoneTool(screen, name, side));

/** @type {(name: string, key: string, series: string[]) => Action} */
const annotation = (name, key, series) => ({
  name,
  key,
  glyph: series[0],
  run: (screen) => actions.annotate(screen, series),
  pressed: (screen) => series.includes(actions.currentStep(screen).annotation ?? ""),
  enabled: hasMove,
});

/** @type {(name: "Correct" | "Wrong", key: string, icon: Icon) => Action} */
const answer = (name, key, icon) => ({
  name: `answer${name}`,
  key,
  icon,
  run: (screen) => actions.toggleAnswer(screen, name),
  pressed: (screen) => actions.currentStep(screen).answer === name,
  enabled: (screen) => actions.currentStep(screen).number > 0,
});

/** @type {Record<string, Action[]>} Each group is named by the message "edit.GROUP". */
export const toolGroups = {
  marks: [
    brush(drawn("playTool"), "1", () => undefined),
    brush(drawn("triangle"), "2", brushes.shapeTool),
    brush(drawn("square"), "3", brushes.shapeTool),
    brush(drawn("circle"), "4", brushes.shapeTool),
    brush(drawn("cross"), "5", brushes.shapeTool),
    brush({ name: "letter", glyph: "A" }, "6", brushes.seriesTool),
    brush({ name: "number", glyph: "1" }, "7", brushes.seriesTool),
    brush(drawn("label"), "8", brushes.labelTool),
    brush(drawn("arrow"), "9", brushes.connectorTool),
    brush(drawn("line"), "0", brushes.connectorTool),
    brush(drawn("eraseMarks"), "q", (screen, name) => brushes.shapeTool(screen, name, "erase")),
    {
      ...drawn("clearMarks"),
      key: "Q",
      run: (screen) => screen.edit("mark", () => ({ mark: "clear" })),
      enabled: ({ nodeView }) => !!nodeView.markup,
    },
  ],
  setup: [
    stone("blackStone", "B", 0),
    stone("whiteStone", "W", 1),
    stone("noStone", "E", -1),
    { ...drawn("switchTurn"), key: "s", run: actions.switchTurn },
    { ...drawn("arrange"), key: "A", run: openEditor },
  ],
  notes: [
    annotation("goodMove", "g", ["!", "!!"]),
    annotation("badMove", "w", ["?", "??"]),
    annotation("interestingMove", "i", ["!?"]),
    annotation("doubtfulMove", "d", ["?!"]),
    {
      ...drawn("figure"),
      key: "F",
      run: actions.editFigure,
      pressed: (screen) => !!actions.currentStep(screen).figure,
    },
    { ...drawn("editInfo"), key: "I", run: openGameInfo },
  ],
  branch: [
    {
      name: "mainLine",
      key: "M",
      icon: "promote",
      run: (screen) => screen.rewrite("promote"),
      enabled: (screen) => screen.inVariation,
    },
    { ...drawn("raise"), key: "u", run: (screen) => screen.rewrite("raise"), enabled: belowFork },
    { ...drawn("lower"), key: "j", run: (screen) => screen.rewrite("lower"), enabled: belowFork },
    { ...drawn("cutBranch"), key: "Ctrl+x", run: actions.cutBranch, enabled: belowRoot },
    { name: "copyBranch", key: "Ctrl+c", icon: "copy", run: actions.copyBranch },
    { ...drawn("pasteBranch"), key: "Ctrl+v", run: (screen) => screen.edit("paste") },
    { name: "remove", key: "Delete", icon: "remove", run: (screen) => screen.rewrite("remove"), enabled: belowRoot },
  ],
  problem: [
    answer("Correct", "+", "check"),
    answer("Wrong", "-", "close"),
    { ...drawn("makeProblem"), key: "P", caption: "make.button", run: makeProblem },
    { ...drawn("addProblem"), run: addToTrainer },
  ],
};

/**
 * Writes a key for a person to read.
 * @param {string} key
 */
export const keyLabel = (key) => key.replace(/^[A-Z]$/, "Shift+$&").replace(/\+[a-z]$/, (end) => end.toUpperCase());

/**
 * Returns what a key does while editing, if anything.
 * @param {GameScreen} screen
 * @param {string} key
 */
export function actionOfKey(screen, key) {
  const all = screen.editing ? Object.values(toolGroups).flat() : [];
  return all.find((action) => action.key === key && action.offered?.(screen) !== false)?.run;
}

/** @type {(screen: GameScreen, action: Action) => HTMLButtonElement} */
function actionButton(screen, action) {
  const element = button(action.name, () => action.run(screen), { bare: true });
  element.append(action.icon ? icon(action.icon) : html("b", {}, action.glyph));
  if (action.caption) {
    element.append(t(action.caption));
    element.classList.add("captioned");
  }
  element.title += action.key ? ` (${keyLabel(action.key)})` : "";
  return element;
}

/**
 * Returns the buttons in their groups, and a switch that shows one group at a time where there is little room.
 * @param {GameScreen} screen
 */
function createTools(screen) {
  const names = Object.keys(toolGroups);
  const choice = segments(
    "tool-group",
    names.map((name) => [name, t(`edit.${name}`)]),
    names[0],
  );
  /** @type {Map<Action, HTMLButtonElement>} */
  const buttons = new Map();
  const groups = names.map((name) => {
    const offered = toolGroups[name].filter((action) => action.offered?.(screen) !== false);
    const label = t(`edit.${name}`);
    const group = html("div", { role: "group", "aria-label": label, "data-group": name }, html("small", {}, label));
    for (const action of offered) {
      buttons.set(action, group.appendChild(actionButton(screen, action)));
    }
    return group;
  });
  /** @param {string} name */
  function choose(name) {
    for (const group of groups) {
      group.classList.toggle("chosen", group.dataset.group === name);
    }
  }
  for (const input of choice.querySelectorAll("input")) {
    input.onchange = () => choose(input.value);
    input.onclick = ({ detail }) => detail > 0 && input.blur(); // or the keys would stay with it
  }
  choose(names[0]);
  return { elements: [choice, ...groups], buttons };
}

/** @param {GameScreen} screen */
export function toolbar(screen) {
  const element = html("div", { id: "edit-tools", hidden: true });
  const { elements, buttons } = createTools(screen);
  actions.resumeEditing(screen);
  screen.onChange(() => {
    element.hidden = !screen.editing;
    redraw(element, screen.editing, () => (screen.editing ? elements : []));
    brushes.showChosenEnd(screen);
    for (const [{ pressed, enabled }, control] of screen.editing ? buttons : []) {
      control.ariaPressed = pressed ? String(pressed(screen)) : null;
      control.disabled = enabled?.(screen) === false;
    }
  });
  return element;
}

/**
 * The row above the moves: what is shown of them, undo and redo, and the way to the tools.
 * @param {GameScreen} screen
 */
export function editBar(screen) {
  const buttons = html("div");
  screen.onChange(() => {
    const { editing, live } = screen;
    const { can_undo, can_redo } = screen.nodeView;
    const edited = !live && (editing || can_undo || can_redo);
    const tree = hasTree(screen);
    const toggleTree = () => changeSettings({ tree: !settings.tree });
    const undo = () => actions.undoEdit(screen);
    const redo = () => actions.redoEdit(screen);
    redraw(buttons, [editing, live, can_undo, can_redo, tree, settings.tree], () => [
      tree && button("tree", toggleTree, { icon: { path: paths.tree }, bare: true, pressed: settings.tree }),
      edited && button("undoEdit", undo, { icon: "undo", bare: true, disabled: !can_undo }),
      edited && button("redoEdit", redo, { icon: redoIcon, bare: true, disabled: !can_redo }),
      !live && button("editTools", () => actions.toggleEditing(screen), { icon: "edit", bare: true, pressed: editing }),
    ]);
  });
  return html("div", { id: "edit-bar" }, numbersChoice(screen), buttons);
}
