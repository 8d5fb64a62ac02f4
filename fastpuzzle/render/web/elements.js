// Small helpers for the shell and the boards.

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const byId = (id) => document.getElementById(id);
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
const announce = (words) => (byId("announcement").textContent = words);
const placeOf = ({ row, column }) => `row ${row + 1}, column ${column + 1}`;
const isShortcut = (event) => event.altKey || event.ctrlKey || event.metaKey;
const unfinished = (empty) => ["unfinished", `Not finished: ${counted(empty, "box is", "boxes are")} empty.`];

/** Children that are strings become text, never markup. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A button that leaves the focus in the grid when it is clicked or tapped. */
function key(words, onclick, properties = {}) {
  const onmousedown = (event) => event.preventDefault();
  return make("button", { type: "button", onclick, onmousedown, ...properties }, words);
}

/** A text box that a phone neither corrects nor completes. */
function box(properties) {
  const input = make("input", { spellcheck: false, autocapitalize: "off", ...properties });
  input.setAttribute("autocorrect", "off");
  return input;
}

/** `press` says whether a key was its own. If so, the browser does nothing more with it. */
function onKey(element, press) {
  element.onkeydown = (event) => {
    if (!isShortcut(event) && press(event)) event.preventDefault();
  };
}

/** Marks one of the elements as the one that the keys go to. */
function markChosen(elements, chosen) {
  for (const element of elements) element.classList.toggle("chosen", element === chosen);
}
