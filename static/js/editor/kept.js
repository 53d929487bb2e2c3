/** What the browser keeps of each map that is being made, by its address in the editor. */

import { newKey } from "../api.js";
import { ownKey, ownNames, recall, remember } from "../storage.js";
import { trimmed } from "./history.js";

/** @typedef {"work" | "tracing" | "settings"} Sort */

const MOST_SAVED_PICTURES = 5;

export function here() {
  return location.pathname + location.search;
}

/**
 * An address in the editor at which nothing is kept yet.
 * @param {string} path
 */
export function newAddress(path) {
  return `${path}?draft=${newKey().split("-")[0]}`;
}

/**
 * @param {Sort} sort
 * @param {string} address
 * @returns {any}
 */
export function kept(sort, address) {
  return recall(keyOf(sort, address));
}

/**
 * Keeps a value. If the storage is full, what matters less than any drawing makes room for it.
 * @param {Sort} sort
 * @param {string} address
 * @param {unknown} value Null forgets.
 * @returns {boolean} Whether it will outlast the page.
 */
export function keep(sort, address, value) {
  const store = () => remember(keyOf(sort, address), value);
  return store() || waysToMakeRoom(sort, address).some((way) => way() && store());
}

/** @param {string} address */
export function discard(address) {
  keep("work", address, null);
  if (isOfSavedMap(address)) return;
  keep("tracing", address, null);
  keep("settings", address, null);
}

/**
 * Takes a map's picture and settings to its new address. A saved map keeps its own as well.
 * @param {string} from
 * @param {string} to
 * @param {boolean} leaveCopy
 */
export function moveAids(from, to, leaveCopy) {
  for (const sort of /** @type {Sort[]} */ (from === to ? [] : ["tracing", "settings"])) {
    const value = kept(sort, from);
    if (!leaveCopy && !isOfSavedMap(from)) keep(sort, from, null);
    if (value) keep(sort, to, value);
  }
  const spare = withPictures().filter(isOfSavedMap).slice(0, -MOST_SAVED_PICTURES);
  for (const address of spare) if (address !== to) keep("tracing", address, null);
}

/** The addresses of work that is not saved. A picture on a new sheet counts as such. */
export function unsavedAddresses() {
  const drawn = addresses("work").filter((address) => !kept("work", address)?.unchanged);
  const traced = addresses("tracing").filter((address) => !isOfSavedMap(address));
  return [...new Set([...drawn, ...traced])];
}

/**
 * @param {Sort} sort
 * @param {string} address
 */
function keyOf(sort, address) {
  return ownKey("draft", prefixOf(sort) + address);
}

/** @param {Sort} sort */
function prefixOf(sort) {
  return sort === "work" ? "" : `${sort}:`;
}

/** @param {Sort} sort */
function addresses(sort) {
  const prefix = prefixOf(sort);
  const names = ownNames("draft").filter((name) => name.startsWith(`${prefix}/`));
  return names.map((name) => name.slice(prefix.length));
}

/** @param {string} address */
function isOfSavedMap(address) {
  return address.endsWith("/edit/");
}

/** The addresses that have a picture, the oldest first. */
function withPictures() {
  const times = new Map(addresses("tracing").map((each) => [each, kept("tracing", each)?.at ?? 0]));
  return [...times.keys()].sort((one, other) => times.get(one) - times.get(other));
}

/**
 * What can go, the least missed first: saved maps' pictures, old steps of undoing, other pictures.
 * @param {Sort} sort
 * @param {string} wanted The address that needs the room.
 */
function waysToMakeRoom(sort, wanted) {
  /** @param {string} address */
  const dropPicture = (address) => () => remember(keyOf("tracing", address), null);
  /** @param {string} address */
  const dropSteps = (address) => () => {
    const work = kept("work", address);
    if (!work?.history) return false;
    return remember(keyOf("work", address), { ...work, history: trimmed(work.history, 0) });
  };
  const pictures = withPictures().filter((address) => address !== wanted);
  return [
    ...pictures.filter(isOfSavedMap).map(dropPicture),
    ...addresses("work")
      .filter((address) => address !== wanted)
      .map(dropSteps),
    ...pictures.map(dropPicture),
    ...(sort === "work" ? [dropPicture(wanted)] : []),
  ];
}
