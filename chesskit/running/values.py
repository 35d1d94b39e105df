"""Showing a learner's value: briefly, quickly however large it is, and without failing."""

import reprlib
from itertools import islice
from typing import Any

from chesskit.rules.errors import shorten


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 16
        self.maxstring = self.maxother = 2000

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the dict's own order, where reprlib would sort it."""
        if x and level <= 0:
            return "{...}"
        items = islice(x.items(), self.maxdict)
        shown = [f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for k, v in items]
        return "{" + ", ".join(shown + ["..."] * (len(x) > self.maxdict)) + "}"

    def repr_function(self, x: Any, level: int) -> str:
        return f"<function {x.__name__}>"

    def repr_generator(self, x: Any, level: int) -> str:
        return "<generator>"

    def repr_instance(self, x: Any, level: int) -> str:
        # The usual text holds an address, which would make two equal reports differ.
        text = repr(x)
        return f"<{type(x).__name__} object>" if " at 0x" in text else text


_BRIEF = _Brief()


def short_repr(value: object, limit: int = 160) -> str:
    try:
        return shorten(_BRIEF.repr(value), limit)
    except Exception:  # a learner's own __repr__ may be unfinished
        return f"<{type(value).__name__} object>"
