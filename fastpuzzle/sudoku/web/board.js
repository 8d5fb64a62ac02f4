// The sudoku board. An entry is a digit's symbol, or NOTES and then the symbols that are noted.

const NOTES = "?";
const ERASERS = ["Backspace", "Delete", " ", "0", "."];

class Board {
  how = "Choose a box, then tap or type a digit.";
  keys = "Arrow keys move. Shift and a digit makes a note, and / turns notes on and off. Enter validates.";

  /** `layouts` has each different grid once: its picture, symbols, rules and groups of cells. */
  constructor(puzzle, layouts, enter) {
    const { picture, symbols, rules, groups, isVariant } = layouts[puzzle.layout];
    this.symbols = [...symbols];
    this.isVariant = isVariant;
    this.solution = puzzle.solution;
    this.enter = enter;
    this.rules = rules;
    const size = this.symbols.length;
    this.cells = [...puzzle.text].slice(0, size * size).map((symbol, index) => {
      const given = this.symbols.includes(symbol) ? symbol : "";
      const marks = this.symbols.filter((_, digit) => (puzzle.marks?.[index] >> digit) & 1);
      return { index, row: Math.floor(index / size), column: index % size, given, marks, peers: new Set() };
    });
    for (const group of groups) {
      for (const a of group) for (const b of group) if (a !== b) this.cells[a].peers.add(this.cells[b]);
    }
    this.grid = overlay(picture, this.cells);
    this.grid.style.setProperty("--notes", Math.ceil(Math.sqrt(size)));
    this.grid.classList.toggle("variant", isVariant);
    for (const cell of this.cells) this.listenTo(cell);
    this.digitKeys = this.symbols.map((symbol) => key(symbol, () => this.write(symbol, this.noting)));
    this.notesKey = key("Notes", () => this.toggleNotes(), { className: "tool", ariaPressed: false });
    this.bank = [...this.digitKeys, this.notesKey, key("Erase", () => this.erase(), { className: "tool" })];
    byId("bank").classList.toggle("many", size > 9);
  }

  get chosen() {
    return this.cell.box;
  }

  listenTo(cell) {
    Object.assign(cell.box, { readOnly: Boolean(cell.given), inputMode: "none" });
    cell.element.append((cell.noted = make("span", { ariaHidden: true })));
    cell.box.onfocus = () => this.choose(cell);
    onKey(cell.box, (event) => this.press(event));
    cell.box.oninput = (event) => {
      const typed = [...(event.data ?? "")].at(-1) ?? "";
      const symbol = [typed, typed.toUpperCase()].find((each) => this.symbols.includes(each));
      if (symbol) this.write(symbol, this.noting);
      else if (typed === "/") this.toggleNotes();
      else if (!typed || ERASERS.includes(typed)) this.erase();
      cell.box.value = cell.digit;
    };
  }

  /** Whether the key was one of the board's own. */
  press({ key, code, shiftKey }) {
    const shifted = shiftKey && !this.symbols.includes(key) && code.match(/^Digit(\d)$/)?.[1];
    if (key in ARROWS) nextCell(this.cells, this.cell, ARROWS[key])?.box.focus();
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key !== "/" && this.symbols.includes(shifted)) this.write(shifted, true);
    else return false;
    return true;
  }

  toggleNotes() {
    this.noting = !this.noting;
    this.notesKey.ariaPressed = this.noting;
    announce(`Notes ${this.noting ? "on" : "off"}.`);
  }

  /** A digit that is placed is also struck from the notes of the cells that see it. */
  write(symbol, asNote) {
    const { cell } = this;
    if (cell.given) return announce("That digit is given.");
    const toggled = ({ notes }) => NOTES + this.symbols.filter((s) => notes.includes(s) !== (s === symbol)).join("");
    const edits = { [cell.index]: asNote ? toggled(cell) : symbol };
    for (const peer of asNote ? [] : cell.peers) {
      if (peer.notes.includes(symbol)) edits[peer.index] = toggled(peer);
    }
    this.enter(edits);
    announce(`${cell.digit} ${cell.box.ariaLabel}`);
  }

  erase() {
    this.enter({ [this.cell.index]: "" });
  }

  choose(cell) {
    this.cell = cell;
    highlight(this.cells, cell, [...cell.peers]);
    for (const { element, digit } of this.cells) {
      element.classList.toggle("same", Boolean(digit) && digit === cell.digit);
    }
  }

  show(entries) {
    for (const cell of this.cells) {
      const entry = cell.given || (entries[cell.index] ?? "");
      cell.digit = this.symbols.includes(entry) ? entry : "";
      cell.notes = entry[0] === NOTES ? this.symbols.filter((symbol) => entry.includes(symbol, 1)) : [];
      if (!entry) cell.notes = cell.marks; // a puzzle's own pencil marks are where its notes start
    }
    for (const cell of this.cells) {
      const { box, digit, notes } = cell;
      const isBarred = cell.marks.length > 0 && !cell.marks.includes(digit);
      cell.clashes = Boolean(digit) && (isBarred || [...cell.peers].some((peer) => peer.digit === digit));
      const about = [placeOf(cell), notes.length && `notes ${notes.join(" ")}`, cell.clashes && "clashes"];
      Object.assign(box, { value: digit, ariaInvalid: cell.clashes });
      box.ariaLabel = capitalised(about.filter(Boolean).join(", "));
      const noted = notes.length ? this.symbols.map((symbol) => (notes.includes(symbol) ? symbol : "")) : [];
      cell.noted.replaceChildren(...noted.map((symbol) => make("i", {}, symbol)));
    }
    this.symbols.forEach((symbol, index, all) => {
      const placed = this.cells.filter((cell) => cell.digit === symbol).length;
      this.digitKeys[index].classList.toggle("used", placed === all.length);
    });
    this.choose(this.cell ?? this.cells.find((cell) => !cell.digit) ?? this.cells[0]);
  }

  /** A variant's groups are not all of its rules, so it comes with the digest of its solution. */
  judge() {
    const digits = this.cells.map((cell) => cell.digit);
    if (this.cells.some((cell) => cell.clashes)) return ["wrong", "Not quite: the marked digits clash."];
    if (digits.includes("")) return unfinished(digits.filter((digit) => !digit).length);
    if (this.isVariant && this.solution === undefined) {
      return ["unfinished", "No digits clash. This puzzle has several solutions, so check its other rules yourself."];
    }
    if (this.isVariant && this.solution !== digest(digits.join(""))) {
      return ["wrong", "Not quite: one of the rules is broken."];
    }
    return ["right", "Correct! The grid is complete."];
  }
}
