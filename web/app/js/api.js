// Calling the server. No call stays open for long: a browser has only six connections to share among its tabs.

import { has, t } from "./i18n.js";

/** The server understood a request and said no. Asking again will not help. */
export class ApiError extends Error {
  /** @param {{error: string, key?: string, detail?: string}} body */
  constructor({ error, key = "", detail = "" }) {
    super(has(key) ? t(key) : t("error.other"));
    this.key = key;
    /** What only the server can say, such as the line of a file or an engine's own words. */
    this.detail = has(key) ? detail : error;
  }
}

/** The server did not answer. */
export class Unreachable extends Error {}

/**
 * @param {string} path under /api/
 * @param {RequestInit} init
 * @returns {Promise<Response>}
 */
export async function request(path, init = {}) {
  const response = await fetch(`api/${path}`, init).catch((error) => {
    throw init.signal?.aborted ? error : new Unreachable(t("error.unreachable"));
  });
  if (!response.ok) {
    throw new ApiError(await response.json().catch(() => ({ error: response.statusText })));
  }
  return response;
}

/**
 * @param {string} path
 * @param {Record<string, string | number | undefined>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, query = {}, signal = undefined) {
  const given = Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  return (await request(`${path}?${new URLSearchParams(given)}`, { signal })).json();
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(path, body = {}, signal = undefined) {
  return (await request(path, { method: "POST", body: JSON.stringify(body), signal })).json();
}

/** @type {import("./types/catalogue.js").Catalogue} */
export const catalogue = { version: "", levels: 0, largest_record: 0, extensions: [], games: [] };

export async function loadCatalogue() {
  Object.assign(catalogue, await get("catalogue"));
}

/** @param {string} name */
export const gameInfo = (name) => catalogue.games.find((game) => game.name === name) ?? catalogue.games[0];

/**
 * Resolves after a time, or at once when the signal ends.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
  });
}
