// What the player has done, kept in the browser.
//
// Each puzzle has a record of its own, named by the page's title and the puzzle's text, and a
// change is applied to what is stored at that moment. So no tab or page overwrites another's work.

const MOST_UNDONE = 500;

const listOr = (value) => (Array.isArray(value) ? value : []);

/**
 * Wait for this before any use of storage, `onstorage` included. Chromium can run a `file:` page
 * before its browser process knows of that page. Storage that is opened so early looks empty, and
 * silently drops every move. An answer from the browser process shows that it knows.
 */
async function storageIsReady() {
  await navigator.locks?.query().catch(() => {});
}

/** JSON by key. Where a browser refuses storage, the game goes on from memory. */
class Store {
  constructor(name) {
    this.name = name;
    this.unsaved = new Map();
  }

  get(key) {
    try {
      return JSON.parse(this.unsaved.get(key) ?? window[this.name].getItem(key));
    } catch {
      return null;
    }
  }

  set(key, value) {
    try {
      window[this.name].setItem(key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, JSON.stringify(value));
    }
  }
}

/** A place is `{level, index}`. Whatever is read from storage may be damaged, and is checked. */
class Progress {
  constructor(pool, kind, title, poolName) {
    this.pool = pool;
    this.saved = new Store("localStorage");
    this.thisTab = new Store("sessionStorage");
    this.prefix = JSON.stringify(["fastpuzzle", kind, title]);
    this.key = `${this.prefix} ${poolName}`;
    if (!this.saved.get(this.key)) this.adopt(this.saved.get(`${kind} ${poolName}`));
  }

  /** Take over the one record that a page of version 0.1 kept, and leave that as it is. */
  adopt(old) {
    if (!old) return;
    this.saved.set(this.key, old);
    for (const level of Object.keys(this.pool)) {
      const place = { level, index: this.drawn(level).at(-1) };
      if (!this.has(place) || this.saved.get(this.keyOf(place))) continue;
      this.saved.set(this.keyOf(place), { entries: old.games[level].entries });
    }
  }

  has(place) {
    const { level, index } = place ?? {};
    return Object.hasOwn(this.pool, level) && Number.isInteger(index) && index in this.pool[level];
  }

  keyOf({ level, index }) {
    const puzzle = this.pool[level][index];
    return `${this.prefix} ${puzzle.text ?? puzzle}`;
  }

  /** The puzzles that have come up at a level, with the current one last. */
  drawn(level) {
    const drawn = listOr(this.saved.get(this.key)?.games?.[level]?.drawn);
    return drawn.filter((index) => this.has({ level, index }));
  }

  /** Where the player was at a level, or else at the level played last. */
  last(level = this.saved.get(this.key)?.level) {
    if (!this.has({ level, index: 0 })) level = Object.keys(this.pool)[0];
    return { level, index: this.drawn(level).at(-1) ?? 0 };
  }

  visit({ level, index }) {
    const games = {};
    for (const each of Object.keys(this.pool)) games[each] = { drawn: this.drawn(each) };
    games[level].drawn = [...games[level].drawn.filter((other) => other !== index), index];
    this.saved.set(this.key, { level, games });
  }

  /** The next puzzle that has not come up; or, once all have, simply the next. */
  after({ level, index }) {
    const drawn = new Set(this.drawn(level));
    const onward = this.pool[level].map((_, step, all) => (index + 1 + step) % all.length);
    const fresh = onward.find((other) => !drawn.has(other));
    return { level, index: fresh ?? onward[0], again: fresh === undefined };
  }

  /** A text for each box so far, and whether Validate has been pressed on them. */
  work(place) {
    const record = this.saved.get(this.keyOf(place));
    const entries = listOr(record?.entries).map((entry) => (typeof entry === "string" ? entry : ""));
    return { entries, validated: record?.validated === true };
  }

  validate(place) {
    this.saved.set(this.keyOf(place), { ...this.work(place), validated: true });
  }

  /** `edits` has new entries by the box's index. Returns the edits that take them back. */
  change(place, edits) {
    const [{ entries }, back] = [this.work(place), {}];
    for (const [index, entry] of Object.entries(edits)) {
      if (!/^\d{1,6}$/.test(index) || (entries[index] ?? "") === entry) continue;
      back[index] = entries[index] ?? "";
      entries[index] = entry;
    }
    if (Object.keys(back).length) this.saved.set(this.keyOf(place), { entries });
    return back;
  }

  /** The steps that Undo can take, as `{level, index, edits}`. They outlast a reload. */
  get history() {
    return listOr(this.thisTab.get(this.key)).filter((step) => this.has(step));
  }

  set history(steps) {
    this.thisTab.set(this.key, steps.slice(-MOST_UNDONE));
  }
}
