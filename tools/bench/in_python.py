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

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def compare(
    work: str, peer: str, ours: Callable[[], object], theirs: Callable[[], object], most: float
) -> Comparison:
    times = medians({"ours": timed(ours), "theirs": timed(theirs)}, rounds=15)
    return Comparison(work, peer, times["ours"], times["theirs"], most)


def their_perft(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += their_perft(board, depth - 1)
        board.pop()
    return total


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
    for name, fen, depth in [("start", chess.STARTING_FEN, 4), ("Kiwipete", KIWIPETE, 3)]:
        ours, theirs = partial(ck.perft, fen, depth), partial(their_perft, chess.Board(fen), depth)
        if ours() != theirs():
            sys.exit(f"The two perft counts differ for {fen}.")
        yield compare(f"perft, {name}, depth {depth}", "python-chess", ours, theirs, 1)
    importing = process(sys.executable, "-c", "import chess")
    yield compare("`validate`, 6 rows", "`import chess`", validating(folder, 6), importing, 1.5)
    large, small = validating(folder, 40_000), validating(folder, 4_000)
    yield compare("`validate`, 40,000 rows", "4,000 rows", large, small, 12)
