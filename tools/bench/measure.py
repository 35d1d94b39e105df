"""Interleaved timing, and one line of the report."""

import random
import statistics
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple


class Comparison(NamedTuple):
    work: str
    peer: str
    ours_ms: float
    peer_ms: float
    most: float  # the target: our time as a share of the peer's

    @property
    def ratio(self) -> float:
        return self.ours_ms / self.peer_ms

    def __str__(self) -> str:
        cells = self.work, self.peer, f"{self.ours_ms:.1f}", f"{self.peer_ms:.1f}"
        return f"| {' | '.join(cells)} | {self.ratio:.2f} |"


HEADING = "| Work | Beside | Ours, ms | Beside, ms | Ratio |\n|---|---|--:|--:|--:|"


def timed(work: Callable[[], object]) -> Callable[[], float]:
    def measure() -> float:
        started = time.perf_counter()
        work()
        return (time.perf_counter() - started) * 1000

    return measure


def medians(measures: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each round takes every measure once, in a new order. A first round only warms up."""
    times: dict[str, list[float]] = {name: [] for name in measures}
    shuffler = random.Random(0)
    for _ in range(rounds + 1):
        for name in shuffler.sample(list(measures), len(measures)):
            times[name].append(measures[name]())
    return {name: statistics.median(values[1:]) for name, values in times.items()}
