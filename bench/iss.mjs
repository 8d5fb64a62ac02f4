// Time Interactive-Sudoku-Solver from its text to the proof of uniqueness.
// Usage: node iss.mjs FOLDER. For each puzzle on a line of the input, prints its count and seconds.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const { SimpleSolver } = await import(
  pathToFileURL(`${process.argv[2]}/js/sandbox/simple_solver.js`)
);

for await (const puzzle of createInterface({ input: process.stdin })) {
  const start = performance.now();
  const count = new SimpleSolver().countSolutions(puzzle, 2);
  console.log(count, (performance.now() - start) / 1000);
}
