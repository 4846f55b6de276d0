// The new-game form, built from the options that the game offers.

import { html, part } from "./dom.js";

/** @typedef {import("./match.js").Match} Match */

const engineTimes = [100, 300, 1000, 3000, 10_000];

/**
 * Asks for a match. The form stays open, with the reason, if start rejects.
 * @param {import("./api.js").GameInfo} info
 * @param {Match} previous supplies the first answers
 * @param {(match: Match, cancel: AbortSignal) => Promise<void>} start
 */
export function askForMatch(info, previous, start) {
  const dialog = part("setup", HTMLDialogElement);
  const form = part("setup-form", HTMLFormElement);
  const problem = part("setup-problem", HTMLElement);
  part("setup-title", HTMLElement).textContent = `New game of ${info.title}`;
  problem.textContent = "";
  part("setup-fields", HTMLElement).replaceChildren(
    menu("You play", "person", [...info.sides.entries()], previous.person),
    menu(
      "Kishi thinks for",
      "milliseconds",
      engineTimes.map((time) => [time, `${time / 1000} s a move`]),
      previous.milliseconds,
    ),
    ...info.options.map((option) => optionField(option, previous.setup[option.key] ?? option.default)),
  );

  part("setup-cancel", HTMLElement).onclick = () => dialog.close();
  const closed = new AbortController();
  dialog.onclose = () => closed.abort();
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const setup = Object.fromEntries(info.options.map(({ key }) => [key, String(data.get(key)).trim()]));
    const [person, milliseconds] = [Number(data.get("person")), Number(data.get("milliseconds"))];
    start({ game: info.name, setup, moves: [], person, milliseconds }, closed.signal).then(
      () => dialog.close(),
      (error) => {
        problem.textContent = error.message;
      },
    );
  };
  dialog.showModal();
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string | number, string][]} choices each a value and its text
 * @param {string | number} chosen
 */
function menu(label, name, choices, chosen) {
  const options = choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  return html("label", {}, label, html("select", { name }, ...options));
}

/**
 * @param {import("./api.js").Option} option
 * @param {string} value
 */
function optionField({ key, label, choices, hint }, value) {
  if (!choices) {
    return html("label", {}, label, html("input", { name: key, value, placeholder: hint, autocomplete: "off" }));
  }
  return menu(
    label,
    key,
    choices.map((choice) => [choice, choice]),
    value,
  );
}
