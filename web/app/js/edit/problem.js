// Turning a position into a problem, and handing a record to the trainer.

import { ApiError, post, request } from "../api.js";
import { attempt, button, notify } from "../controls.js";
import { fileName } from "../facts.js";
import { editsSaved } from "../game/comment.js";
import { t } from "../i18n.js";
import { openWithTools } from "./actions.js";

/** @typedef {import("../game/screen.js").GameScreen} GameScreen */

/** The answers after which it may help to say which stones are meant. */
const unclear = ["make.unknown", "make.noAnswer", "make.settled", "proof.refused"];

/**
 * Returns the stones with a triangle, if they are of one colour.
 * @param {GameScreen} screen
 */
function markedGroup({ nodeView, board }) {
  const marked = (nodeView.markup ?? []).filter(({ shape, cell }) => shape === "triangle" && board.men.has(cell));
  const sides = new Set(marked.map(({ cell }) => board.men.get(cell)?.side));
  return sides.size === 1 ? marked.map(({ cell }) => cell) : [];
}

/**
 * Opens the position as a new record, with the solver's proved answers. In Go the solver finds the
 * group in question, unless triangles mark it; failing that, the person is asked for it.
 * @param {GameScreen} screen
 */
export async function makeProblem(screen) {
  await screen.whenLoaded();
  const aboutGroup = screen.nodeView.position.countable;
  await solve(screen, aboutGroup ? { group: markedGroup(screen) } : {});
}

/** @type {(screen: GameScreen, question: {group?: string[], region?: string[]}) => Promise<void>} */
async function solve(screen, question) {
  const { id, node, position } = screen.nodeView;
  const stopped = new AbortController();
  screen.setMode({
    name: "make",
    status: () => t("make.solving"),
    actions: () => [button("cancel", () => screen.setMode())],
    leave: () => stopped.abort(),
  });
  try {
    const problem = await post(`games/${id}/problem`, { node, ...question }, stopped.signal);
    openWithTools(problem.id);
    location.hash = `#/game/${problem.id}`;
  } catch (error) {
    if (position.countable && error instanceof ApiError && unclear.includes(error.key)) {
      askForGroup(screen);
    } else if (!stopped.signal.aborted) {
      screen.setMode();
    }
    throw error;
  }
}

/** @param {GameScreen} screen */
function askForGroup(screen) {
  screen.setMode({
    name: "make",
    status: () => t("make.pick"),
    actions: () => [button("cancel", () => screen.setMode())],
    onCell: (cell) => screen.board.men.has(cell) && attempt(() => solve(screen, { group: [cell] })),
    onRegion: (region) => attempt(() => solve(screen, { region })),
  });
}

/** @returns {Promise<{id: string, name?: string, size: number}[]>} */
const problemSets = async () => (await post("trainer/sets")).sets;

/**
 * Adds the record to the trainer's set of one's own problems, and opens it there.
 * @param {GameScreen} screen
 */
export async function addToTrainer(screen) {
  await editsSaved(screen);
  const { nodeView } = screen;
  const body = await (await request(`games/${nodeView.id}/file?format=sgf&node=${nodeView.root}`)).blob();
  const title = t("make.set");
  const set = (await problemSets()).find(({ name }) => name === title)?.id ?? "";
  const query = new URLSearchParams({ name: `${fileName(nodeView)}.sgf`, set, title });
  const upload = await (await request(`trainer/add?${query}`, { method: "POST", body })).json();
  if (upload.added === 0) {
    notify(t("make.known"), upload.errors.join("\n"));
    return;
  }
  const size = (await problemSets()).find(({ id }) => id === upload.set)?.size;
  location.hash = `#/trainer/${upload.set}/${size}`;
}
