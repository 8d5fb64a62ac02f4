"""A place in a stream of bytes, which several readers can take turns to move."""

from collections.abc import Iterable, Iterator

from fastpuzzle.errors import PuzzleError


class Cursor:
    """`text[at:]` has arrived but has not been read, and starts on line `line`."""

    def __init__(self, pieces: Iterable[bytes | None]) -> None:
        self.text, self.at, self.line = b"", 0, 1
        self.paused = self.ended = False
        self._pieces = iter(pieces)
        self._error: PuzzleError | None = None

    def move_to(self, at: int) -> None:
        self.at, self.line = at, self.line + self.text.count(b"\n", self.at, at)

    def extend(self) -> bool:
        """Take the next piece, unless the input has paused or ended."""
        if self.paused or self.ended:
            return False
        self.text, self.at = self.text[self.at :], 0  # its memory can serve for the next piece
        try:
            piece = next(self._pieces, b"")
        except PuzzleError as error:  # it is raised once the text before it has been read
            piece, self._error = None, error
        self.text += piece or b""
        self.paused, self.ended = piece is None, piece == b""
        return bool(piece)

    def turns(self) -> Iterator[None]:
        """Give the reader a turn after each piece, at each pause and at the end."""
        while not self.ended:
            self.paused = False
            self.extend()
            yield
            if self._error:
                raise self._error
