// The rules of crossmath. The page has no answers: it works every equation out.

const isNumber = (token) => /^(\d+|\?)$/.test(token);

/** A puzzle from its text. Each cell knows its token, its place and its equations. */
function readPuzzle(text) {
  const lines = text.split("\n");
  const setting = (name) => lines.find((line) => line.startsWith(name))?.match(/\d+/g)?.map(BigInt);
  const rows = lines
    .filter((line) => !line.includes(":"))
    .map((line, row) =>
      line.split(" ").map((token, column) => ({ token, row, column, equations: [] })),
    );
  const columns = rows[0].map((_, column) => rows.map((cells) => cells[column]));
  return {
    rows,
    columns,
    equations: [...equationsAlong(rows, "across"), ...equationsAlong(columns, "down")],
    blanks: rows.flat().filter((cell) => cell.token === "?"),
    bank: setting("bank:"),
    range: setting("range:"),
    leftToRight: text.includes("order:"),
  };
}

function* equationsAlong(lines, direction) {
  for (const line of lines) {
    let cells = [];
    for (const cell of [...line, { token: "." }]) {
      if (cell.token !== ".") {
        cells.push(cell);
        continue;
      }
      if (cells.some(({ token }, at) => token === "=" && isNumber(cells[at + 1]?.token))) {
        const equation = { cells, direction };
        for (const member of cells) member.equations.push(equation);
        yield equation;
      }
      cells = [];
    }
  }
}

/** The value of one side of an equation, or null if a division does not come out whole. */
function evaluate([first, ...rest], leftToRight) {
  let total = 0n;
  let term = first;
  for (let at = 0; at < rest.length; at += 2) {
    const [sign, number] = [rest[at], rest[at + 1]];
    if (sign === "*") {
      term *= number;
    } else if (sign === "/") {
      if (number === 0n || term % number !== 0n) return null;
      term /= number;
    } else {
      const signed = sign === "-" ? -number : number;
      [total, term] = leftToRight ? [0n, term + signed] : [total + term, signed];
    }
  }
  return total + term;
}

function holds(tokens, leftToRight) {
  const items = tokens.map((token) => (isNumber(token) ? BigInt(token) : token));
  const middle = items.indexOf("=");
  const left = evaluate(items.slice(0, middle), leftToRight);
  return left !== null && left === evaluate(items.slice(middle + 1), leftToRight);
}

/** "unfinished", "bank", "range", "wrong" or "right", for one entry of digits for each blank. */
function judge(puzzle, entries) {
  if (entries.includes("")) return "unfinished";
  const sorted = (numbers) => numbers.map(BigInt).sort().join();
  if (puzzle.bank && sorted(puzzle.bank) !== sorted(entries)) return "bank";
  const [low, high] = puzzle.range ?? [];
  if (puzzle.range && entries.map(BigInt).some((n) => n < low || n > high)) return "range";
  const entryOf = new Map(puzzle.blanks.map((cell, index) => [cell, entries[index]]));
  const tokensOf = ({ cells }) => cells.map((cell) => entryOf.get(cell) ?? cell.token);
  return puzzle.equations.every((e) => holds(tokensOf(e), puzzle.leftToRight)) ? "right" : "wrong";
}
