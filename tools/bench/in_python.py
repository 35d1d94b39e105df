"""The comparisons that need no browser."""

import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import chess
import matplotlib.pyplot as plt

import chesskit as ck
from tools.bench.measure import Comparison, medians, timed
from tools.bench.pyplot_board import pyplot_board


def compare(
    work: str, peer: str, ours: Callable[[], object], theirs: Callable[[], object], most: float
) -> Comparison:
    times = medians({"ours": timed(ours), "theirs": timed(theirs)}, rounds=15)
    return Comparison(work, peer, times["ours"], times["theirs"], most)


def our_png() -> None:
    figure = ck.draw(ck.Game())
    assert isinstance(figure, plt.Figure)  # type: ignore[attr-defined]
    figure.savefig(io.BytesIO(), format="png")


def their_png() -> None:
    pieces = chess.Board().piece_map().items()
    figure = pyplot_board({(at % 8, at // 8): p.unicode_symbol() for at, p in pieces}, dpi=200)
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def process(*words: str | Path) -> Callable[[], object]:
    return partial(subprocess.run, words, check=True, stdout=subprocess.DEVNULL)


def validating(folder: Path, rows: int) -> Callable[[], object]:
    names = ["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"]
    lines = [f"{names[n % 6]}, white, {'abcdefgh'[n % 8]}, {n // 8 % 8 + 1}\n" for n in range(rows)]
    path = folder / f"{rows}.txt"
    path.write_text("".join(lines))
    return process(Path(sys.executable).with_name("chesskit"), "validate", path, "--to", "d4")


def comparisons(folder: Path) -> Iterator[Comparison]:
    plt.switch_backend("agg")
    yield compare("`draw` to PNG", "pyplot, 64 rectangles", our_png, their_png, 0.5)
    importing = process(sys.executable, "-c", "import chess")
    yield compare("`validate`, 6 rows", "`import chess`", validating(folder, 6), importing, 1.5)
    large, small = validating(folder, 40_000), validating(folder, 4_000)
    yield compare("`validate`, 40,000 rows", "4,000 rows", large, small, 12)
