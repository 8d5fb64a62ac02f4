// The crossword board. A puzzle without clues is a fill-in: it has a list of words to fit.

const MOST_SHOWN = 8;

const lettersOf = (text) => text.normalize().match(/[\p{L}\p{N}]\p{M}*/gu) ?? [];
const capital = (letter) => {
  const upper = letter === "ß" ? "ẞ" : letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
};
const wordIn = (slot) => slot.cells.map((cell) => cell.box.value || " ").join("");

class Board {
  keys = "Arrow keys move, and Space turns. Tab goes to the next word, and Escape leaves the grid. Enter validates.";
  direction = "across";

  constructor(puzzle, _, enter) {
    const { width, words, hasRebus } = (this.puzzle = puzzle);
    this.enter = enter;
    const cellAt = new Map();
    for (const [index, given] of puzzle.cells) {
      cellAt.set(index, { index, given, row: Math.floor(index / width), column: index % width, slots: {} });
    }
    this.cells = [...cellAt.values()];
    this.slots = puzzle.slots.map(([number, direction, cells, clue]) => {
      const slot = { number, direction, clue, cells: cells.map((index) => cellAt.get(index)) };
      for (const cell of slot.cells) cell.slots[direction] = slot;
      return slot;
    });
    this.grid = overlay(puzzle.picture, this.cells);
    for (const cell of this.cells) this.listenTo(cell);
    this.rebusKey = key("Rebus", () => this.toggleRebus(), { className: "tool", ariaPressed: false });
    this.bank = hasRebus ? [this.rebusKey] : [];
    this.clues = words ? this.wordLists() : this.clueLists();
    this.rules = words ? puzzle.rules : `${puzzle.rules}\nWrite the answer to each clue.`.trim();
    this.how = [
      "Choose a box and type; choose it again to turn between across and down.",
      hasRebus ? "For several letters in one box, press Rebus or Insert." : "",
    ].join(" ");
    const step = (sign, by, ariaLabel) => key(sign, () => this.goTo(this.slotAfter(by, true)), { ariaLabel });
    this.prompt = make("span");
    byId("prompt").replaceChildren(step("‹", -1, "Previous word"), this.prompt, step("›", 1, "Next word"));
  }

  get chosen() {
    return this.cell.box;
  }

  get slot() {
    return this.cell.slots[this.direction];
  }

  clueLists() {
    return ["across", "down"].flatMap((direction) => {
      const slots = this.slots.filter((slot) => slot.direction === direction);
      for (const slot of slots) {
        const onclick = () => this.goTo(slot);
        slot.item = make("li", { onclick }, make("b", {}, slot.number), make("span", {}, slot.clue));
      }
      const list = make("ul", { tabIndex: 0, ariaLabel: direction }, ...slots.map((slot) => slot.item));
      return slots.length ? make("div", {}, make("h2", {}, capitalised(direction)), list) : [];
    });
  }

  wordLists() {
    this.wordItems = [];
    return this.puzzle.words.map(([heading, words]) => {
      const items = words.map((word) => make("li", {}, word));
      this.wordItems.push(...items);
      return make("div", {}, make("h2", {}, heading), make("ul", { className: "words" }, ...items));
    });
  }

  listenTo(cell) {
    const { box } = cell;
    box.readOnly = Boolean(cell.given);
    box.onfocus = () => this.choose(cell);
    box.addEventListener("pointerdown", () => {
      this.isSecondTap = this.isInUse && document.activeElement === box; // the page focuses a box unasked
      this.isInUse = true;
    });
    box.addEventListener("click", () => this.isSecondTap && this.turn());
    onKey(box, (event) => this.press(event));
    box.oninput = (event) => {
      if (event.inputType.startsWith("delete")) return this.erase(true);
      const letters = lettersOf(event.data ?? "").map(capital);
      if (!letters.length && event.isComposing) return; // an accent that waits for its letter
      if (this.inRebus) return this.enter({ [cell.index]: lettersOf(box.value).map(capital).join("") }, box);
      box.value = cell.letters;
      for (const letter of event.isComposing ? letters.slice(-1) : letters) this.write(letter);
    };
  }

  /** Whether the key was one of the board's own. */
  press({ key, shiftKey }) {
    const { cell, slot } = this;
    this.isInUse = true;
    if (key in ARROWS) {
      const direction = ARROWS[key][0] ? "down" : "across";
      if (direction !== this.direction && cell.slots[direction]) this.turn();
      else nextCell(this.cells, cell, ARROWS[key])?.box.focus();
    } else if (key === "Tab") return this.goTo(this.slotAfter(shiftKey ? -1 : 1));
    else if (key === " ") this.turn();
    else if (key === "Backspace" || key === "Delete") this.erase(key === "Backspace");
    else if (key === "Home" || key === "End") slot?.cells.at(key === "Home" ? 0 : -1).box.focus();
    else if (key === "Insert" || (this.inRebus && ["Enter", "Escape"].includes(key))) this.toggleRebus();
    else if (key === "Escape") byId("validate").focus();
    else if (cell.given && /^\p{L}$/u.test(key)) this.step(1);
    else return false;
    return true;
  }

  write(letter) {
    if (!this.cell.given) this.enter({ [this.cell.index]: letter });
    this.step(1);
  }

  erase(backwards) {
    if (backwards && (!this.cell.letters || this.cell.given)) this.step(-1);
    const { index, letters } = this.cell;
    this.enter({ [index]: this.inRebus ? lettersOf(letters).slice(0, -1).join("") : "" });
  }

  step(by) {
    const cells = this.slot?.cells ?? [];
    cells[cells.indexOf(this.cell) + by]?.box.focus();
  }

  turn() {
    this.direction = this.direction === "across" ? "down" : "across";
    this.choose(this.cell);
    announce(this.prompt.textContent);
  }

  toggleRebus(on = !this.inRebus) {
    this.inRebus = this.rebusKey.ariaPressed = on;
    if (on) this.chosen.focus();
    if (on) this.chosen.setSelectionRange(99, 99);
  }

  slotAfter(by, goRound) {
    const at = this.slots.indexOf(this.slot) + by;
    return goRound ? this.slots.at(at % this.slots.length) : this.slots[at];
  }

  /** To a slot's first empty cell. Returns whether there was a slot. */
  goTo(slot) {
    if (!slot) return false;
    this.direction = slot.direction;
    this.choose(slot.cells.find((cell) => !cell.letters) ?? slot.cells[0]);
    this.chosen.focus();
    return true;
  }

  choose(cell) {
    if (cell !== this.cell) this.toggleRebus(false);
    this.cell = cell;
    if (!this.slot) this.direction = Object.keys(cell.slots)[0] ?? this.direction;
    const { number, direction, clue, item, cells = [] } = this.slot ?? {};
    highlight(this.cells, cell, cells);
    const hint = [clue, ...this.unusedWords(cells.length)].join(" ");
    const name = this.puzzle.words ? direction : `${number} ${direction}`;
    this.prompt.replaceChildren(...(number ? [make("b", {}, `${capitalised(name)} `), hint] : []));
    const within = number ? `${this.prompt.textContent}. Letter ${cells.indexOf(cell) + 1} of ${cells.length}. ` : "";
    cell.box.ariaLabel = within + capitalised(placeOf(cell));
    if (!item) return;
    markChosen(this.slots.map((slot) => slot.item), item);
    item.parentElement.scrollTop = item.offsetTop - item.parentElement.clientHeight / 3;
  }

  /** Of a fill-in, a few words of a length that are still to be placed: a phone hides the list. */
  unusedWords(length) {
    const unused = (this.wordItems ?? []).filter((item) => !item.classList.contains("filled"));
    const words = unused.map((item) => item.textContent).filter((word) => lettersOf(word).length === length);
    return words.length > MOST_SHOWN ? [] : words;
  }

  show(entries) {
    for (const cell of this.cells) {
      const letters = cell.given ? [...cell.given] : lettersOf(entries[cell.index] ?? "");
      cell.letters = letters.join("");
      if (cell.box.value !== cell.letters) cell.box.value = cell.letters;
      cell.box.style.setProperty("--letters", letters.length || 1);
      cell.box.ariaLabel = capitalised(placeOf(cell));
    }
    const written = this.slots.map(wordIn);
    this.slots.forEach(({ item }, at) => item?.classList.toggle("filled", !written[at].includes(" ")));
    for (const item of this.wordItems ?? []) {
      const at = written.indexOf(item.textContent);
      item.classList.toggle("filled", at >= 0);
      written[at] = "";
    }
    this.choose(this.cell ?? this.slots[0].cells.find((cell) => !cell.letters) ?? this.slots[0].cells[0]);
  }

  /** `solutions` are digests: of the letters, and of the letters with each rebus cut to its first. */
  judge() {
    const letters = this.cells.map((cell) => cell.letters);
    if (letters.includes("")) return unfinished(letters.filter((each) => !each).length);
    const { solutions, words } = this.puzzle;
    if (!words && !solutions.length) return ["unfinished", "The grid is full, but this puzzle came without its answers."];
    const fits = words && this.wordItems.every((item) => item.classList.contains("filled"));
    if (fits || solutions.includes(digest(letters.join(" ")))) return ["right", "Correct! The crossword is solved."];
    return ["wrong", "Not quite: at least one letter is wrong."];
  }
}
