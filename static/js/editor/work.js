/** The draft, its history, and the copy in the browser that outlasts a reload or a lapsed login. */

import { newKey } from "../api.js";
import { ownKey, recall, remember } from "../storage.js";

/** @typedef {{document: any, slug?: string, remix_of?: string, description?: string, licence?: string}} Draft */

const MOST_UNDOS = 200;

/** @param {string} path The editor's address. */
export function storageKey(path) {
  return ownKey("draft", path);
}

/**
 * An address in the editor at which no work is kept yet.
 * @param {string} path
 */
export function newAddress(path) {
  return `${path}?draft=${newKey().split("-")[0]}`;
}

export class Work {
  #key = storageKey(location.pathname + location.search);
  /** @type {string[]} */
  #history;
  #at = 0;
  /** Whether it is unsaved work from an earlier visit; "stale" if the map was saved since. */
  restored = "";
  /** @type {{key: string, draft: Draft} | undefined} A save that may or may not have been made. */
  unanswered;

  /**
   * @param {Draft} given
   * @param {number} base The revision that it starts from.
   */
  constructor(given, base) {
    this.draft = given;
    this.base = base;
    this.#history = [JSON.stringify(given.document)];
    const kept = recall(this.#key);
    if (kept) {
      this.draft = {
        ...given,
        ...kept.draft,
        document: { ...given.document, ...kept.draft.document },
      };
      this.unanswered = kept.unanswered;
      if (!kept.uploaded) this.restored = kept.base === base ? "fresh" : "stale";
    }
    this.commit();
  }

  get map() {
    return this.draft.document;
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#history.length - 1;
  }

  /** Makes whatever has changed one step that can be undone. */
  commit() {
    const now = JSON.stringify(this.map);
    if (now === this.#history[this.#at]) return;
    this.#history = [...this.#history.slice(0, this.#at + 1), now].slice(-MOST_UNDOS);
    this.#at = this.#history.length - 1;
    this.keep();
  }

  /**
   * Undoes or redoes.
   * @param {number} steps Back if negative. With none, it drops what is not committed.
   */
  travel(steps) {
    this.#at = Math.min(this.#history.length - 1, Math.max(0, this.#at + steps));
    const { title, credit } = this.map;
    this.draft.document = { ...JSON.parse(this.#history[this.#at]), title, credit };
    this.keep();
  }

  keep() {
    remember(this.#key, { draft: this.draft, base: this.base, unanswered: this.unanswered });
  }

  /**
   * Drops the browser's copy after a save, and makes further work revise the saved map.
   * @param {string} slug
   * @param {string} editor That map's own address in the editor.
   */
  saved(slug, editor) {
    remember(this.#key, null);
    this.draft.slug = slug;
    this.#key = storageKey(editor);
    history.replaceState(null, "", editor);
  }
}
