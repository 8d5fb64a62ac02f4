// The crossmath board: boxes to type in, and a bank of numbers to tap.

const PRINTED = { "-": "−", "*": "×", "/": "÷" };
const SPOKEN = { "+": "plus", "-": "minus", "*": "times", "/": "divided by", "=": "equals" };
const SIGN_LINE = 0.6; // how wide a row or column without numbers is, in cells
const NOT_WHOLE = "A box takes a whole number, with no sign or point.";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const isWhole = (entry) => /^\d*$/.test(entry);

class Board {
  keys = "Arrow keys move between boxes. Enter validates.";

  constructor(text, _, enter) {
    this.puzzle = readPuzzle(text);
    this.blanks = this.puzzle.blanks;
    this.enter = enter;
    this.grid = this.makeGrid();
    this.numbers = (this.puzzle.bank ?? []).map(String);
    this.how = `Choose a box, then ${this.puzzle.bank ? "tap or " : ""}type a number.`;
    this.holders = []; // for each number of the bank, the blank that has it
    this.bank = this.numbers.map((number, index) => key(number, () => this.take(index)));
  }

  get chosen() {
    return this.blank?.box;
  }

  get rules() {
    const { bank, range, equations, leftToRight, rows } = this.puzzle;
    const isMixed = ({ cells }) => cells.length > 5 && cells.some(({ token }) => "*/".includes(token));
    const order = leftToRight ? "Work from left to right, or top to bottom." : "× and ÷ come before + and −.";
    return [
      "Make every equation true, across and down.",
      bank ? "Use each number of the bank once." : `Use whole numbers${range ? ` from ${range.join(" to ")}` : ""}.`,
      rows.flat().some(({ token }) => token === "/") ? "Divisions come out whole." : "",
      equations.some(isMixed) ? order : "",
    ].join(" ");
  }

  makeGrid() {
    const { rows, columns, bank, range } = this.puzzle;
    const sizeOf = (cells) => (cells.some(({ token }) => isNumber(token)) ? 1 : SIGN_LINE);
    const [heights, widths] = [rows.map(sizeOf), columns.map(sizeOf)];
    const numbers = [...rows.flat().map(({ token }) => token), ...(bank ?? range ?? [])];
    const digits = numbers.reduce((most, number) => Math.max(most, String(number).length), 2);
    const slot = (cell) => make("td", { style: `--width: ${widths[cell.column]}` }, this.contentOf(cell));
    const line = (cells, row) => make("tr", { style: `--height: ${heights[row]}` }, ...cells.map(slot));
    const style = `--across: ${sum(widths)}; --down: ${sum(heights)}; --digits: ${digits}`;
    return make("table", { id: "grid", ariaLabel: "Puzzle", style }, make("tbody", {}, ...rows.map(line)));
  }

  contentOf(cell) {
    const { token, equations } = cell;
    if (token === ".") return "";
    if (token === "?") return (cell.box = this.boxFor(cell));
    const along = equations.length === 1 ? equations[0].direction : "";
    const className = isNumber(token) ? "given" : `sign ${along}`;
    return make("span", { className }, PRINTED[token] ?? token);
  }

  boxFor(blank) {
    // With a bank to tap, a phone's keyboard would only cover it.
    const input = box({ className: "box", inputMode: this.puzzle.bank ? "none" : "numeric", maxLength: 20 });
    input.onfocus = input.onclick = () => {
      this.choose(blank);
      input.select();
    };
    input.oninput = () => this.enter({ [this.blanks.indexOf(blank)]: input.value.trim() }, input);
    onKey(input, ({ key }) => {
      if (key in ARROWS) this.nearestBlank(blank, ...ARROWS[key])?.box.focus();
      return key in ARROWS;
    });
    return input;
  }

  /** The next blank in a direction: in the same line if there is one, or else the closest. */
  nearestBlank(from, down, right) {
    const ahead = (cell) => (cell.row - from.row) * down + (cell.column - from.column) * right;
    const aside = (cell) => Math.abs(down ? cell.column - from.column : cell.row - from.row);
    const distance = (cell) => ahead(cell) + (aside(cell) ? 1000 + 2 * aside(cell) : 0);
    return this.blanks.filter((c) => ahead(c) > 0).sort((a, b) => distance(a) - distance(b))[0];
  }

  choose(blank) {
    this.blank = blank;
    markChosen(this.blanks.map((each) => each.box), this.chosen);
  }

  /** A number goes into the chosen box, out of any other. If it is there already, it comes out. */
  take(index) {
    const { blank, blanks } = this;
    const [number, holder, at] = [this.numbers[index], this.holders[index], blanks.indexOf(blank)];
    const edits = holder ? { [blanks.indexOf(holder)]: "" } : {};
    if (holder !== blank) edits[at] = number;
    this.holders = this.holders.map((each) => (each === blank ? undefined : each));
    this.holders[index] = blank;
    this.enter(edits);
    this.choose([...blanks.slice(at), ...blanks.slice(0, at)].find((each) => !each.box.value) ?? blank);
    if (this.grid.contains(document.activeElement)) this.chosen.focus({ preventScroll: true });
    announce(`${number} ${holder === blank ? "taken out of" : "put in"} ${placeOf(blank)}.`);
  }

  show(entries) {
    this.blanks.forEach(({ box }, index) => {
      if (box.value !== (entries[index] ?? "")) box.value = entries[index] ?? "";
      box.ariaInvalid = !isWhole(box.value);
    });
    for (const blank of this.blanks) blank.box.ariaLabel = nameOf(blank);
    byId("prompt").textContent = this.blanks.every(({ box }) => isWhole(box.value)) ? "" : NOT_WHOLE;
    this.choose(this.blank ?? this.blanks.find(({ box }) => !box.value) ?? this.blanks[0]);
    this.strike();
  }

  /** Of two equal numbers, the one that was tapped stays struck. */
  strike() {
    const holds = (blank, index) => blank?.box.value.replace(/^0+(?=\d)/, "") === this.numbers[index];
    this.holders = this.numbers.map((_, at) => (holds(this.holders[at], at) ? this.holders[at] : undefined));
    const free = new Set(this.blanks.filter((blank) => blank.box.value));
    for (const holder of this.holders) free.delete(holder);
    this.bank.forEach((button, index) => {
      const holder = (this.holders[index] ??= [...free].find((blank) => holds(blank, index)));
      free.delete(holder);
      button.classList.toggle("used", Boolean(holder));
      button.ariaLabel = `${this.numbers[index]}${holder ? ", used" : ""}`;
    });
  }

  judge() {
    const entries = this.blanks.map(({ box }) => box.value);
    if (!entries.every(isWhole)) return ["wrong", `Not quite. ${NOT_WHOLE}`];
    return {
      unfinished: unfinished(entries.filter((entry) => !entry).length),
      bank: ["wrong", "Not quite: use each number of the bank once."],
      range: ["wrong", `Not quite: use numbers from ${this.puzzle.range?.join(" to ")}.`],
      wrong: ["wrong", "Not quite. Check your sums and try again."],
      right: ["right", "Correct! Every equation is true."],
    }[judge(this.puzzle, entries)];
  }
}

/** A box's name tells a screen reader where it is, and reads out its equations. */
function nameOf(blank) {
  const word = (cell) => {
    if (cell === blank) return "this box";
    return cell.box ? cell.box.value || "blank" : (SPOKEN[cell.token] ?? cell.token);
  };
  const spoken = blank.equations.map((e) => `${e.direction}: ${e.cells.map(word).join(" ")}`);
  return [placeOf(blank), ...spoken].map(capitalised).join(". ");
}
