"""What was typed to a program and what it printed, whether it ran here or in its own process."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

_STYLING = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|\(.|c)|[\r\ufe0e\ufe0f]")


class Ending(Enum):
    WAITING = auto()  # for another line
    ENDED = auto()
    CRASHED = auto()
    STOPPED = auto()  # by one of our limits


class Exchange(NamedTuple):
    """One step of a dialogue: the lines typed for it, and all that was printed in reply."""

    typed: tuple[str, ...]
    printed: str


class Transcript(NamedTuple):
    exchanges: tuple[Exchange, ...]  # the first is the opening, which needs nothing typed
    ending: Ending
    trouble: str = ""  # a sentence on the crash or the limit

    @property
    def typed(self) -> list[str]:
        return [line for exchange in self.exchanges for line in exchange.typed]

    @property
    def is_waiting(self) -> bool:
        return self.ending is Ending.WAITING

    @property
    def pages(self) -> list[str]:
        return [exchange.printed for exchange in self.exchanges]

    def grouped(self, sizes: Iterable[int]) -> "Transcript":
        """Join the exchanges into steps of these sizes. Steps never reached are left out."""
        steps, rest = [], self.exchanges
        for size in sizes:
            if rest:
                steps.append(joined(rest[:size]))
                rest = rest[size:]
        return self._replace(exchanges=(*steps, *rest))


def joined(exchanges: Sequence[Exchange]) -> Exchange:
    typed = tuple(line for exchange in exchanges for line in exchange.typed)
    return Exchange(typed, "\n".join(exchange.printed for exchange in exchanges))


def plain(text: str) -> str:
    """Text without its colors and other terminal codes."""
    return _STYLING.sub("", text)


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def last_line(text: str) -> str:
    return text.rstrip().rpartition("\n")[2].strip()
