
// Show the puzzle, and answer keys, taps and buttons.

const PRINTED = { "-": "−", "*": "×", "/": "÷" };
const SPOKEN = { "+": "plus", "-": "minus", "*": "times", "/": "divided by", "=": "equals" };
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const SIGN_LINE = 0.6; // how wide a row or column without numbers is, in cells

const byId = (id) => document.getElementById(id);
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const pool = JSON.parse(byId("puzzles").textContent);
const progress = new Progress(pool, `crossmath ${byId("puzzles").dataset.pool}`);
let puzzle;
let chosen; // the blank that a number from the bank goes into

const entries = () => puzzle.blanks.map((cell) => cell.box.value);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function showLevels() {
  for (const level of Object.keys(pool)) {
    const checked = level === progress.level;
    const choice = make("input", { type: "radio", name: "level", value: level, checked });
    choice.onchange = () => {
      progress.choose(level);
      showPuzzle();
    };
    byId("levels").append(make("label", {}, choice, make("span", {}, capitalised(level))));
  }
}

function showPuzzle() {
  const { level, game } = progress;
  puzzle = readPuzzle(progress.text);
  byId("caption").textContent =
    `${capitalised(level)} · puzzle ${game.drawn.length} of ${pool[level].length}`;
  byId("rules").textContent = rules();
  showGrid();
  byId("bank").replaceChildren(...(puzzle.bank ?? []).map(bankButton));
  puzzle.blanks.forEach((cell, index) => (cell.box.value = game.entries[index] ?? ""));
  choose(puzzle.blanks.find((cell) => !cell.box.value));
  changed();
}

function rules() {
  const { bank, range, equations, leftToRight } = puzzle;
  const numbers = range ? `whole numbers from ${range[0]} to ${range[1]}` : "each number in the bank once";
  const isMixed = ({ cells }) => cells.length > 5 && cells.some(({ token }) => "*/".includes(token));
  const order = leftToRight ? "Work the signs in reading order." : "× and ÷ come before + and −.";
  return [
    "Make every equation true, across and down.",
    bank || range ? `Use ${numbers}.` : "",
    equations.some(isMixed) ? order : "",
  ].join(" ");
}

function showGrid() {
  const sizeOf = (cells) => (cells.some(({ token }) => isNumber(token)) ? 1 : SIGN_LINE);
  const [heights, widths] = [puzzle.rows.map(sizeOf), puzzle.columns.map(sizeOf)];
  const numbers = [...puzzle.rows.flat().map(({ token }) => token), ...(puzzle.bank ?? puzzle.range ?? [])];
  const digits = numbers.reduce((most, number) => Math.max(most, String(number).length), 2);
  const slot = (cell) =>
    make("td", { style: `--width: ${widths[cell.column]}` }, ...contentOf(cell, digits));
  const line = (cells, row) => make("tr", { style: `--height: ${heights[row]}` }, ...cells.map(slot));
  byId("grid").style = `--across: ${sum(widths)}; --down: ${sum(heights)}; --digits: ${digits}`;
  byId("grid").replaceChildren(make("tbody", {}, ...puzzle.rows.map(line)));
}

function contentOf(cell, digits) {
  const { token, equations } = cell;
  if (token === ".") return [];
  if (token === "?") return [(cell.box = boxFor(cell, digits))];
  const along = equations.length === 1 ? equations[0].direction : "";
  const className = isNumber(token) ? "given" : `sign ${along}`;
  return [make("span", { className }, PRINTED[token] ?? token)];
}

function boxFor(cell, digits) {
  // With a bank to tap, a phone's keyboard would only cover it.
  const box = make("input", { className: "box", inputMode: puzzle.bank ? "none" : "numeric" });
  box.onfocus = () => {
    choose(cell);
    box.select();
  };
  box.oninput = () => {
    box.value = box.value.replace(/\D/g, "").slice(0, digits + 1);
    changed();
  };
  box.onkeydown = (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nearestBlank(cell, ...ARROWS[event.key])?.box.focus();
  };
  return box;
}

/** The next blank in a direction: in the same line if there is one, or else the closest. */
function nearestBlank(from, down, right) {
  const ahead = (cell) => (cell.row - from.row) * down + (cell.column - from.column) * right;
  const aside = (cell) => Math.abs(down ? cell.column - from.column : cell.row - from.row);
  const distance = (cell) => ahead(cell) + (aside(cell) ? 1000 + 2 * aside(cell) : 0);
  return puzzle.blanks.filter((c) => ahead(c) > 0).sort((a, b) => distance(a) - distance(b))[0];
}

function choose(cell) {
  chosen = cell;
  for (const blank of puzzle.blanks) blank.box.classList.toggle("chosen", blank === cell);
}

/** A free number goes into the chosen box, and a struck one comes back out of its box. */
function bankButton(number, index) {
  const button = make("button", { type: "button" }, String(number));
  button.onclick = () => {
    const user = puzzle.blanks[usersOfBank(puzzle.bank, entries())[index]];
    const cell = user ?? chosen;
    if (!cell) return announce("Choose a box first.");
    cell.box.value = user ? "" : number;
    const at = puzzle.blanks.indexOf(cell);
    const onward = [...puzzle.blanks.slice(at), ...puzzle.blanks.slice(0, at)];
    choose(onward.find((blank) => !blank.box.value) ?? cell);
    changed();
    announce(`${number} ${user ? "taken out of" : "put in"} ${placeOf(cell)}.`);
  };
  return button;
}

const placeOf = ({ row, column }) => `row ${row + 1}, column ${column + 1}`;
const announce = (words) => (byId("announcement").textContent = words);

/** A box's name tells a screen reader where it is, and reads out its equations. */
function nameOf(blank) {
  const word = (cell) => {
    if (cell === blank) return "this box";
    return cell.box ? cell.box.value || "blank" : (SPOKEN[cell.token] ?? cell.token);
  };
  const spoken = blank.equations.map((e) => `${e.direction}: ${e.cells.map(word).join(" ")}`);
  return [placeOf(blank), ...spoken].map(capitalised).join(". ");
}

function changed() {
  progress.enter(entries());
  for (const cell of puzzle.blanks) cell.box.setAttribute("aria-label", nameOf(cell));
  const buttons = [...byId("bank").children];
  usersOfBank(puzzle.bank ?? [], entries()).forEach((user, index) => {
    buttons[index].classList.toggle("used", user >= 0);
    buttons[index].setAttribute("aria-label", `${puzzle.bank[index]}${user >= 0 ? ", used" : ""}`);
  });
  tell("", "");
}

function tell(verdict, words) {
  byId("game").dataset.verdict = verdict;
  byId("verdict").textContent = words;
}

function validate() {
  const empty = entries().filter((entry) => !entry).length;
  const sayings = {
    unfinished: ["unfinished", `Not finished: ${empty} ${empty > 1 ? "boxes are" : "box is"} empty.`],
    bank: ["wrong", "Not quite: use each number of the bank once."],
    range: ["wrong", `Not quite: use numbers from ${puzzle.range?.join(" to ")}.`],
    wrong: ["wrong", "Not quite. Check your sums and try again."],
    right: ["right", "Correct! Every equation is true."],
  };
  tell(...sayings[judge(puzzle, entries())]);
  byId("verdict").scrollIntoView({ block: "nearest" });
}

byId("game").onsubmit = (event) => {
  event.preventDefault();
  validate();
};
byId("clear").onclick = () => {
  progress.enter([]);
  showPuzzle();
  announce("Cleared.");
};
byId("new").onclick = () => {
  progress.draw();
  showPuzzle();
  announce(byId("caption").textContent);
  if (progress.game.drawn.length === 1) tell("", "That was every puzzle of this level. Starting again.");
};

showLevels();
showPuzzle();
