// A Node client of `fastpuzzle serve`. Run it with `node client.mjs`.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const server = spawn("fastpuzzle", ["serve"], { stdio: ["pipe", "pipe", "inherit"] });
const waiting = new Map();
let lastId = 0;

createInterface({ input: server.stdout }).on("line", (line) => {
  const { id, result, error } = JSON.parse(line);
  // Responses come in order, so one with a null id is about the oldest request.
  const key = id ?? waiting.keys().next().value;
  const { resolve, reject } = waiting.get(key);
  waiting.delete(key);
  error ? reject(Object.assign(new Error(error.message), error)) : resolve(result);
});
server.on("close", () => waiting.forEach(({ reject }) => reject(new Error("the server ended"))));

function call(method, params) {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params }) + "\n");
  });
}

// Calls that are sent without waiting are solved together.
const made = await call("sudoku.generate", { count: 100, seed: 1 });
const solved = await Promise.all(made.map(({ puzzle }) => call("sudoku.solve", { puzzle })));
console.log(solved.filter(({ solution }, at) => solution === made[at].solution).length, "solved");

const ladder = await call("ladder.solve", { start: "cold", end: "warm" });
console.log(ladder.solution.join(" "));

await call("sudoku.solve", { puzzle: ".".repeat(80) }).catch((e) => console.log(e.code, e.message));
server.stdin.end();
