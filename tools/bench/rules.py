"""The rules through their public calls, beside python-chess. The same code runs on both."""

import io
import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import chess
import chess.pgn

import chesskit as ck
from tools.bench.measure import Comparison, medians

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
WORTH = dict(zip("PNBRQKpnbrqk.", [1, 3, 3, 5, 9, 0, -1, -3, -3, -5, -9, 0, 0], strict=True))
ROUNDS = 9


class Peer(chess.Board):
    """python-chess under our names. It is not charged for the ordering of `legal_moves`."""

    play, undo = chess.Board.push, chess.Board.pop
    outcome = property(chess.Board.outcome)

    def legal_moves(self) -> list[chess.Move]:  # type: ignore[override]
        return list(self.generate_legal_moves())

    def grid(self) -> list[list[str]]:
        rows = [["."] * 8 for _ in range(8)]
        for square, piece in self.piece_map().items():
            rows[7 - square // 8][square % 8] = piece.symbol()
        return rows


def minimax(game: Any, depth: int, sign: int = 1) -> int:
    if game.outcome:
        return 0
    if depth == 0:
        return sign * sum(WORTH[letter] for row in game.grid() for letter in row)
    best = -999
    for move in game.legal_moves():
        game.play(move)
        best = max(best, -minimax(game, depth - 1, -sign))
        game.undo()
    return best


def play_and_undo(game: Any, depth: int) -> None:
    for move in game.legal_moves():
        game.play(move)
        if depth > 1:
            play_and_undo(game, depth - 1)
        game.undo()


def random_game(game: Any, dice: random.Random, most: int = 9999) -> Any:
    for _ in range(most):
        if game.outcome:
            break
        game.play(dice.choice(game.legal_moves()))
    return game


def their_perft(fen: str, depth: int) -> int:
    return count_sequences(chess.Board(fen), depth)


def count_sequences(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += count_sequences(board, depth - 1)
        board.pop()
    return total


def load(text: str) -> ck.Game:
    game = ck.Game()
    game.play(text)
    return game


def judge_often(asked: tuple[str, str]) -> None:
    for _ in range(100):
        ck.Game(asked[0]).judge(asked[1])


def parse_often(asked: tuple[str, str]) -> None:
    """This gives no reason."""
    for _ in range(100):
        chess.Board(asked[0]).parse_san(asked[1])


def positions(plies: int) -> list[str]:
    return [random_game(ck.Game(), random.Random(n), plies).fen() for n in range(ROUNDS + 1)]


def compare(
    work: str,
    ours: Callable[[Any], object],
    theirs: Callable[[Any], object],
    inputs: list[Any],
    most: float,
) -> Comparison:
    """Each round has another input, so nothing that is remembered can answer for us."""

    def timed(job: Callable[[Any], object]) -> Callable[[], float]:
        waiting = iter(inputs * (ROUNDS + 1))

        def measure() -> float:
            given, started = next(waiting), time.process_time()
            job(given)
            return (time.process_time() - started) * 1000

        return measure

    times = medians({"ours": timed(ours), "theirs": timed(theirs)}, ROUNDS)
    return Comparison(work, "python-chess", times["ours"], times["theirs"], most)


def on_both(work: str, job: Callable[[Any], object], fens: list[str], most: float) -> Comparison:
    return compare(work, lambda fen: job(ck.Game(fen)), lambda fen: job(Peer(fen)), fens, most)


def comparisons(folder: Path) -> Iterator[Comparison]:
    phases = {"opening": positions(4), "middle game": positions(40), "ending": positions(180)}
    for phase, fens in phases.items():
        yield on_both(f"minimax to depth 3, {phase}", partial(minimax, depth=3), fens, 0.5)
    for phase, fens in phases.items():
        job = partial(play_and_undo, depth=3)
        yield on_both(f"`play` and `undo` to depth 3, {phase}", job, fens, 0.75)
    phases |= {"start": [chess.STARTING_FEN], "Kiwipete": [KIWIPETE]}
    for phase, fens in phases.items():
        depth = 4 if phase in ("start", "ending") else 3
        ours = partial(ck.perft, depth=depth)
        theirs = partial(their_perft, depth=depth)
        if ours(fens[0]) != theirs(fens[0]):
            sys.exit(f"The two perft counts differ for {fens[0]}.")
        yield compare(f"`perft` to depth {depth}, {phase}", ours, theirs, fens, 0.5)
    asked = [
        (fen, chess.Board(fen).san(next(iter(chess.Board(fen).legal_moves))))
        for fen in phases["middle game"]
    ]
    yield compare("`Game(fen)` and `judge`, 100 times", judge_often, parse_often, asked, 1.5)
    seeds = [range(100 + 10 * n, 110 + 10 * n) for n in range(ROUNDS + 1)]
    yield compare(
        "10 random games to their end",
        lambda some: [random_game(ck.Game(), random.Random(n)).outcome for n in some],
        lambda some: [random_game(Peer(), random.Random(n)).outcome for n in some],
        seeds,
        0.5,
    )
    texts = [[random_game(ck.Game(), random.Random(-n), 80).pgn() for n in some] for some in seeds]
    yield compare(
        "loading 10 PGNs of 40 moves, one at a time",
        lambda some: [bool(load(text)) for text in some],
        lambda some: [bool(chess.pgn.read_game(io.StringIO(text))) for text in some],
        texts,
        1,
    )
