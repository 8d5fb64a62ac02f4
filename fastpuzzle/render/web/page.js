// The shell: levels, Validate, Undo, Clear and New puzzle, around any puzzle's board.
//
// `new Board(puzzle, common, enter)` calls `enter({index: text})` for each move, and has:
//   rules, how, keys sentences on the puzzle, on how to play it here, and on the keyboard
//   grid             its element; `bank` and `clues` are optional lists of further elements
//   show(entries)    displays a text for each box, ignoring any that makes no sense
//   judge()          gives "unfinished", "wrong" or "right", and a sentence
//   chosen           the element that takes the keys

const UNRATED = "puzzles";

const pool = JSON.parse(byId("puzzles").textContent);
const common = JSON.parse(byId("common").textContent);
const levels = Object.keys(pool);
const title = document.querySelector("h1").textContent;
let progress;
let place;
let board;
let typingIn; // the box in which further typing belongs to the same step of Undo

const linkTo = ({ level, index }) => `#${level}-${index + 1}`;

function linkedPlace() {
  const [level, number] = location.hash.slice(1).split("-");
  const linked = { level, index: number - 1 };
  return progress.has(linked) ? linked : null;
}

function showLevels() {
  byId("levels").hidden = levels.length < 2;
  for (const level of levels) {
    const name = level === UNRATED ? "Other" : capitalised(level);
    const choice = make("input", { type: "radio", name: "level", value: level });
    choice.onchange = () => open(progress.last(level));
    const onpointerup = ({ pointerType }) => pointerType === "mouse" && setTimeout(takeKeys);
    byId("levels").append(make("label", { onpointerup }, choice, make("span", {}, name)));
  }
}

function open({ level, index }) {
  place = { level, index };
  typingIn = undefined;
  progress.visit(place);
  try {
    history.replaceState(null, "", linkTo(place));
  } catch {} // a frame without an address of its own, as in a notebook
  const number = `puzzle ${index + 1} of ${pool[level].length}`;
  byId("caption").textContent = capitalised(level === UNRATED ? number : `${level} · ${number}`);
  byId("caption").href = linkTo(place);
  byId("levels").elements[levels.indexOf(level)].checked = true;
  byId("new").hidden = pool[level].length < 2;
  board = new Board(pool[level][index], common, enter);
  byId("aim").textContent = board.rules;
  byId("how").textContent = board.how;
  byId("keys").textContent = `${board.keys} Ctrl+Z undoes.`;
  byId("board").replaceChildren(board.grid);
  byId("bank").replaceChildren(...(board.bank ?? []));
  byId("clues").replaceChildren(...(board.clues ?? []));
  sizes.observe(board.grid);
  refresh();
}

function refresh() {
  const { entries, validated } = progress.work(place);
  board.show(entries);
  tell(...(validated ? board.judge() : ["", ""]));
  byId("undo").ariaDisabled = !progress.history.length;
}

function tell(verdict, words) {
  byId("game").dataset.verdict = verdict;
  byId("verdict").textContent = words;
}

function remember(edits) {
  progress.history = [...progress.history, { ...place, edits }];
}

/** `typing` is the text box that the edit was typed in, if it can hold several keystrokes. */
function enter(edits, typing) {
  const back = progress.change(place, edits);
  if (Object.keys(back).length) {
    if (!typing || typing !== typingIn) remember(back);
    typingIn = typing;
  }
  refresh();
}

function undo() {
  const steps = progress.history;
  const step = steps.pop();
  if (!step) return announce("There is nothing to undo.");
  progress.history = steps;
  progress.change(step, step.edits ?? {});
  typingIn = undefined;
  if (linkTo(step) === linkTo(place)) refresh();
  else open(step);
  takeKeys();
  announce("Undone.");
}

const takeKeys = () => board.chosen?.focus({ preventScroll: true });

function validate(event) {
  event.preventDefault();
  progress.validate(place);
  refresh();
  byId("verdict").scrollIntoView({ block: "nearest" });
}

function clear() {
  enter({ ...progress.work(place).entries.fill("") });
  open(place);
  takeKeys();
  announce("Cleared. Undo brings it back.");
}

function openNext() {
  const next = progress.after(place);
  remember({});
  open(next);
  takeKeys();
  announce(byId("caption").textContent);
  if (next.again && !next.index) tell("", "That was every puzzle of this level. Starting again.");
}

function onAnyKey(event) {
  if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z") {
    event.preventDefault();
    undo();
  } else if (/^\S$/u.test(event.key) && !isShortcut(event) && !board.grid.contains(event.target)) {
    takeKeys();
  }
}

// Say when the grid scrolls, and keep the chosen box clear of the bars that stick to the edges.
const sizes = new ResizeObserver(() => {
  const { style } = document.documentElement;
  for (const id of ["prompt", "panel"]) style.setProperty(`--${id}`, `${byId(id).offsetHeight}px`);
  byId("wide").hidden = byId("board").scrollWidth <= byId("board").clientWidth + 1;
});
const reveal = () => board.chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });

let tallest = innerHeight; // a keyboard shortens the window far more than a toolbar does

function onResize() {
  if (board.grid.contains(document.activeElement) && innerHeight < tallest * 0.75) reveal();
  tallest = Math.max(tallest, innerHeight);
}

function start() {
  progress = new Progress(pool, document.body.dataset.kind, title, byId("puzzles").dataset.pool);
  byId("game").onsubmit = validate;
  byId("undo").onclick = undo;
  byId("clear").onclick = clear;
  byId("new").onclick = openNext;
  document.onkeydown = onAnyKey;
  window.onresize = onResize;
  window.onstorage = refresh; // another tab has made a move
  window.onhashchange = () => open(linkedPlace() ?? place);
  for (const id of ["prompt", "panel", "board"]) sizes.observe(byId(id));
  for (const kind of ["click", "keyup"]) byId("board").addEventListener(kind, reveal);
  byId("bank").addEventListener("click", reveal);
  showLevels();
  open(linkedPlace() ?? progress.last());
  takeKeys();
}

storageIsReady().then(start);
