"""A count of the records done, on a terminal, once the work has taken a second."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from fastpuzzle._run import progress

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.2


class Progress:
    def __init__(self, typing: bool) -> None:
        """`typing` says that the input comes from the keyboard: waiting for it is not work."""
        self._wanted = bool(sys.stderr) and sys.stderr.isatty() and not typing
        self._done = 0
        self._bar: Any = None
        self._finished, self._screen = threading.Event(), threading.Lock()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> "Progress":
        if self._wanted:
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()

    @contextlib.contextmanager
    def after(self, records: int) -> Iterator[None]:
        """Count the records, and keep the bar out of the way while they are written."""
        with self._screen:
            self._done += records
            if self._bar is not None:
                self._bar.clear()
            yield

    def _paint(self) -> None:
        pause = QUIET_SECONDS
        while not self._finished.wait(pause):
            pause = REFRESH_SECONDS
            with self._screen:
                self._show()
        if self._bar is not None:
            self._bar.close()

    def _show(self) -> None:
        from tqdm import tqdm

        if self._bar is None:
            self._bar = tqdm(bar_format="{n:,} done, {elapsed}{postfix}", leave=False)
        self._bar.n = self._done
        self._bar.set_postfix_str(progress.latest)
