"""One sentence for each kind of rule, to print beside a puzzle."""

from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.rule import Rule
from fastpuzzle.sudoku.variants.rules import custom, lines, marks, outside, sums, whole

SENTENCES: dict[type[Rule], str] = {
    sums.Cage: "Digits in a dashed cage differ, and add up to the number in its corner.",
    sums.Sum: "Digits in a dotted cage add up to the number in its corner, and may repeat.",
    sums.Arrow: "Digits along an arrow add up to the number in its circle.",
    sums.Zipper: "On a lavender line, two digits equally far from the spot always have the same "
    "total. A digit on the spot is that total.",
    sums.RegionSumLine: "The thick borders cut a blue line into parts with equal totals.",
    lines.Thermo: "Digits rise along a grey thermometer, from its bulb.",
    lines.SlowThermo: "Digits rise or stay the same along a blue thermometer, from its bulb.",
    lines.Whisper: "Neighbours on a green line differ by at least {gap}.",
    lines.Renban: "A pink line holds consecutive digits, in any order.",
    lines.Between: "Digits on a line between two circles lie between the digits in the circles.",
    lines.Palindrome: "A grey line with no bulb reads the same from either end.",
    lines.Entropic: "Each three successive digits on a peach line are a low, a middle and a high "
    "one, in any order.",
    marks.WhiteDot: "Digits joined by a white dot differ by 1, or by the number in the dot.",
    marks.BlackDot: "Digits joined by a black dot have a ratio of 2, or the number in the dot.",
    marks.X: "Digits joined by an X add up to 10.",
    marks.V: "Digits joined by a V add up to 5.",
    marks.GreaterThan: "A sign between two cells points to the smaller digit.",
    marks.Quadruple: "The digits in a small circle appear in the four cells around it.",
    marks.Odd: "A grey circle holds an odd digit.",
    marks.Even: "A grey square holds an even digit.",
    marks.Maximum: "A grey cell whose signs point out is greater than the cells they point to.",
    marks.Minimum: "A grey cell whose signs point in is less than the cells that they come from.",
    marks.Clone: "Areas of the same colour and shape hold the same digits in the same places.",
    marks.ColumnIndexer: "A red cell in column C tells in which column its row has the digit C.",
    marks.RowIndexer: "A green cell in row R tells in which row its column has the digit R.",
    marks.BoxIndexer: "A blue cell at place P of its box tells where in the box the digit P is.",
    outside.LittleKiller: "A number with an arrow is the total of that diagonal, where digits may "
    "repeat.",
    outside.Sandwich: "A plain number outside is the total of the digits between the 1 and the "
    "{size} of its line.",
    outside.XSum: "A circled number outside is the total of the first X digits, where X is "
    "the first digit.",
    outside.Skyscraper: "A boxed number outside counts the digits that are greater than all before "
    "them.",
    whole.AntiKnight: "Cells a knight's move apart differ.",
    whole.AntiKing: "Cells that touch at a corner differ.",
    whole.NonConsecutive: "Cells side by side never hold consecutive digits.",
    whole.StrictXV: "Every possible X and V is given.",
    whole.Diagonal: "No digit repeats along a shaded diagonal.",
    whole.Region: "No digit repeats in an extra region, which has a tint of its own.",
    whole.Windoku: "No digit repeats in a shaded window.",
    whole.DisjointGroups: "Cells at the same place in their boxes differ.",
    custom.PairTable: "Neighbours on a yellow line follow this rule: {noun}.",
    custom.AutomatonTable: "A teal line follows this rule: {noun}.",
}


def sentences(shape: Shape) -> list[str]:
    return list(dict.fromkeys(_sentence(rule, shape.size) for rule in shape.rules))


def _sentence(rule: Rule, size: int) -> str:
    if not isinstance(rule, whole.StrictKropki):
        return SENTENCES[type(rule)].format_map(vars(rule) | {"size": size})
    barred = [f"a difference of {difference}" for difference in rule.differences]
    barred += [f"a ratio of {ratio}" for ratio in rule.ratios]
    return f"Cells side by side with no dot never have {' or '.join(barred) or 'the same digit'}."
