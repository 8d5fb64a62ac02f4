// A grid of text boxes that lie under a picture of the puzzle, which supplies all of its lines.

/** CRC-32, as `digest` in page.py. */
function digest(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Each cell has a `row` and a `column`, and gets an `element` with a `box` in it. */
function overlay({ svg, window: [left, top, across, down] }, cells) {
  const picture = make("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  for (const cell of cells) {
    cell.box = box({ tabIndex: -1 });
    const style = `--x: ${cell.column - left}; --y: ${cell.row - top}`;
    cell.element = make("div", { className: "cell", style }, cell.box);
  }
  const style = `--across: ${across}; --down: ${down}`;
  const look = { id: "grid", className: "overlay", role: "group", ariaLabel: "Puzzle", style };
  return make("div", look, ...cells.map((cell) => cell.element), picture);
}

/** Makes one cell the grid's only stop for Tab, and tints the cells that belong with it. */
function highlight(cells, chosen, related) {
  for (const cell of cells) {
    cell.box.tabIndex = cell === chosen ? 0 : -1;
    cell.element.classList.toggle("chosen", cell === chosen);
    cell.element.classList.toggle("related", related.includes(cell));
  }
}

/** The next cell in a line, past any gap. */
function nextCell(cells, from, [down, right]) {
  const ahead = (cell) => (cell.row - from.row) * down + (cell.column - from.column) * right;
  const inLine = cells.filter((cell) => (down ? cell.column === from.column : cell.row === from.row));
  return inLine.filter((cell) => ahead(cell) > 0).sort((a, b) => ahead(a) - ahead(b))[0];
}
