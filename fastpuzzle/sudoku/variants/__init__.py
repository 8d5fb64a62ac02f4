"""The rules of killer sudoku and the other variants, to be given to a `Shape`."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.sudoku.variants.levels import level as level
    from fastpuzzle.sudoku.variants.rules.custom import Automaton as Automaton, Pair as Pair
    from fastpuzzle.sudoku.variants.rules.lines import (
        Between as Between,
        Entropic as Entropic,
        Palindrome as Palindrome,
        Renban as Renban,
        SlowThermo as SlowThermo,
        Thermo as Thermo,
        Whisper as Whisper,
    )
    from fastpuzzle.sudoku.variants.rules.marks import (
        BlackDot as BlackDot,
        BoxIndexer as BoxIndexer,
        Clone as Clone,
        ColumnIndexer as ColumnIndexer,
        Even as Even,
        GreaterThan as GreaterThan,
        Maximum as Maximum,
        Minimum as Minimum,
        Odd as Odd,
        Quadruple as Quadruple,
        RowIndexer as RowIndexer,
        V as V,
        WhiteDot as WhiteDot,
        X as X,
    )
    from fastpuzzle.sudoku.variants.rules.outside import (
        LittleKiller as LittleKiller,
        Sandwich as Sandwich,
        Skyscraper as Skyscraper,
        XSum as XSum,
    )
    from fastpuzzle.sudoku.variants.rules.sums import (
        Arrow as Arrow,
        Cage as Cage,
        RegionSumLine as RegionSumLine,
        Sum as Sum,
        Zipper as Zipper,
    )
    from fastpuzzle.sudoku.variants.rules.whole import (
        AntiKing as AntiKing,
        AntiKnight as AntiKnight,
        Diagonal as Diagonal,
        DisjointGroups as DisjointGroups,
        NonConsecutive as NonConsecutive,
        Region as Region,
        StrictKropki as StrictKropki,
        StrictXV as StrictXV,
        Windoku as Windoku,
    )
    from fastpuzzle.sudoku.variants.text import read as read, write as write
else:
    __getattr__, __dir__, __all__ = exports(__name__)
