// The ladder board. It starts with as many rungs as the shortest ladder has, and grows as needed.

const MOST_RUNGS = 200;

const plain = (word) => word.trim().toLowerCase().normalize().replaceAll("ς", "σ");

class Board {
  how = "Type a word on each rung. A longer ladder counts too.";
  keys = "Enter goes to the next rung, and validates a finished ladder. Arrow keys move up and down.";
  boxes = [];

  constructor({ text, steps }, common, enter) {
    [this.start, this.end] = text.split(" ");
    this.fewest = steps;
    this.enter = enter;
    this.insertDelete = common.insertDelete;
    this.words = common.known ??= new Set(plain(common.words).split(" "));
    this.rules = `${common.rules} The shortest ladder has ${counted(steps, "step")}.`;
    const fixed = (word) => make("li", {}, make("span", { className: "rung" }, word));
    const letters = Math.max(this.start.length, this.end.length) + 2 * this.insertDelete;
    const style = `--across: ${1.6 + 0.42 * letters}`;
    this.grid = make("ol", { id: "grid", ariaLabel: "Ladder", style }, fixed(this.start), fixed(this.end));
  }

  addRung() {
    const index = this.boxes.length;
    const input = box({ className: "rung", ariaLabel: `Rung ${index + 1}`, maxLength: 64, enterKeyHint: "next" });
    input.onfocus = () => {
      this.chosen = input;
      this.mark();
    };
    input.oninput = () => this.enter({ [index]: input.value }, input);
    onKey(input, ({ key }) => {
      const goesOn = key === "ArrowDown" || (key === "Enter" && this.judge()[0] !== "right");
      const next = goesOn ? this.boxes[index + 1] : key === "ArrowUp" && this.boxes[index - 1];
      if (!next) return false;
      next.focus();
      next.select();
      return true;
    });
    this.boxes.push(input);
    this.grid.lastChild.before(make("li", {}, input));
  }

  isMove(from, to) {
    const [short, long] = [[...plain(from)], [...plain(to)]].sort((a, b) => a.length - b.length);
    if (short.length === long.length) return short.filter((letter, at) => letter !== long[at]).length === 1;
    const without = (at) => long.filter((_, other) => other !== at).join("");
    return this.insertDelete && long.some((_, at) => without(at) === short.join(""));
  }

  /** The rungs that are written, each with what is wrong with it. Empty ones are skipped. */
  get rungs() {
    const written = this.boxes.filter((input) => input.value.trim());
    return written.map((input, at) => {
      const [before, word] = [written[at - 1]?.value ?? this.start, input.value].map((each) => each.trim());
      const isNext = this.boxes.indexOf(input) === (at && this.boxes.indexOf(written[at - 1]) + 1);
      const known = this.words.has(plain(word));
      const leap = this.isMove(before, word) ? "" : `“${word}” is not one step from “${before}”.`;
      return { input, word, isNext, leap, unknown: known ? "" : `“${word}” is not in the word list.` };
    });
  }

  show(entries) {
    const used = Math.min(entries.findLastIndex((entry) => entry.trim()) + 1, MOST_RUNGS);
    const last = entries[used - 1] ?? this.start;
    const arrived = this.isMove(last, this.end) || plain(last) === plain(this.end);
    const goesOn = !arrived && this.words.has(plain(last));
    const wanted = Math.max(this.fewest - 1, used + goesOn, this.boxes.indexOf(document.activeElement) + 1, 1);
    while (this.boxes.length < wanted) this.addRung();
    for (const input of this.boxes.splice(wanted)) input.parentElement.remove();
    this.grid.style.setProperty("--down", wanted + 2);
    this.boxes.forEach((input, index) => {
      if (input.value !== (entries[index] ?? "")) input.value = entries[index] ?? "";
    });
    if (!this.boxes.includes(this.chosen)) this.chosen = this.boxes.find((input) => !input.value) ?? this.boxes.at(-1);
    this.mark();
  }

  /** Faults show at once, but not in a word that is still being typed, nor across an empty rung. */
  mark() {
    markChosen(this.boxes, this.chosen);
    for (const input of this.boxes) input.ariaInvalid = false;
    let first = "";
    for (const { input, word, isNext, leap, unknown } of this.rungs) {
      const isTyping = input === this.chosen && word.length < this.start.length + 9 * this.insertDelete;
      const fault = isTyping ? "" : (isNext && leap) || unknown;
      input.ariaInvalid = Boolean(fault);
      first ||= fault;
    }
    if (first && first !== byId("prompt").textContent) announce(first);
    byId("prompt").textContent = first || `From ${this.start} to ${this.end}`;
  }

  judge() {
    const { rungs } = this;
    const faulty = rungs.find(({ leap, unknown }) => leap || unknown);
    if (faulty) return ["wrong", `Not quite: ${faulty.leap || faulty.unknown}`];
    const last = rungs.at(-1)?.word ?? this.start;
    const isEnd = plain(last) === plain(this.end);
    if (!isEnd && !this.isMove(last, this.end)) {
      return ["unfinished", `Not finished: “${last}” is more than one step from “${this.end}”.`];
    }
    const steps = rungs.length + !isEnd;
    const score = steps === this.fewest ? "the fewest possible" : `and the shortest ladder has ${this.fewest}`;
    return ["right", `Correct! ${counted(steps, "step")}, ${score}.`];
  }
}
