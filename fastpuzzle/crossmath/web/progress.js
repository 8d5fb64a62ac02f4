
// Where the player is. Each level keeps its own puzzle and entries, also over a reload.

class Progress {
  constructor(pool, key) {
    this.pool = pool;
    this.key = key;
    const saved = this.load();
    this.games = saved?.games ?? {};
    this.choose(saved?.level in pool ? saved.level : Object.keys(pool)[0]);
  }

  /** The puzzles drawn at this level, with the current one last, and the entries in it. */
  get game() {
    return this.games[this.level];
  }

  get text() {
    return this.pool[this.level][this.game.drawn.at(-1)];
  }

  choose(level) {
    this.level = level;
    if (this.game) this.save();
    else this.draw();
  }

  /** Take a puzzle that has not come up. Once all have, begin again, with another than this. */
  draw() {
    const all = [...this.pool[this.level].keys()];
    const before = this.game?.drawn ?? [];
    const drawn = before.length < all.length ? before : [];
    const barred = new Set(all.length > 1 ? [...drawn, before.at(-1)] : []);
    const fresh = all.filter((index) => !barred.has(index));
    const next = fresh[Math.floor(Math.random() * fresh.length)];
    this.games[this.level] = { drawn: [...drawn, next], entries: [] };
    this.save();
  }

  enter(entries) {
    this.game.entries = entries;
    this.save();
  }

  // Where a browser refuses storage, the game goes on without it.
  load() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ level: this.level, games: this.games }));
    } catch {}
  }
}
