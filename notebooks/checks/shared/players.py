"""What the checks of the last three lessons share: asking about a game, and judging a move."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import chesskit as ck

WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 0}
MATE = 1000
# A case asks for the answer; for the game afterward, which must be as it was; or whether the
# answer varies where several are equally good.
ANSWER, AFTERWARD, VARIETY = "answer", "afterward", "variety"
TRIES = 20
ALWAYS_THE_SAME = (
    "It gives the same answer every time, though, so its games will be alike. "
    "Shuffle the very list that you then use, before you use it."
)
QUIET = "7k/8/8/8/8/8/P7/K7 w - - 0 1"

TAKE_THE_QUEEN = "4k3/8/8/3q4/4P3/8/8/K7 w - - 0 1"
BLACK_TAKES = "k7/8/8/4p3/3R4/8/8/7K b - - 0 1"
TWO_PRIZES = "7k/8/8/2n1r3/3P4/8/8/K7 w - - 0 1"
GUARDED_PAWN = "7k/8/2p5/3p4/8/4N3/7P/7K w - - 0 1"
MATE_OR_PRIZE = "6k1/5ppp/8/8/8/1n6/2P5/R6K w - - 0 1"
BLACK_MATES = "7k/8/8/8/6n1/8/6PP/6RK b - - 0 1"
STALEMATE_TRAP = "7k/5K2/6p1/5P2/8/8/P7/8 w - - 0 1"
PAWN_RUNS = "6k1/8/1P1p2P1/8/8/8/pP6/K7 w - - 0 1"
MATE_IN_TWO = "8/8/6p1/1R6/2p5/3K4/8/k7 w - - 0 1"
MATED = "R5k1/5ppp/8/8/8/8/8/7K b - - 0 1"
WHITE_MATED = "7k/8/8/8/8/8/5PPP/r5K1 w - - 0 1"
STALEMATED = "7k/5K2/6Q1/8/8/8/8/8 b - - 0 1"


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """A report then repeats, and the learner's own seed is left alone."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def run(function: Callable[..., Any], game: ck.Game, *arguments: Any, seed: int = 0) -> Any:
    try:
        with seeded(seed):
            return function(game, *arguments)
    except ck.IllegalMove as error:
        error.add_note("A move fits only its own position. Undo each move before you try the next.")
        raise
    except TypeError as error:
        if "missing 1 required positional argument: 'move'" in str(error):
            error.add_note("A key gets only the item. Use a lambda that passes on the game too.")
        raise


def varies(function: Callable[..., Any], fen: str) -> bool:
    return len({str(run(function, ck.Game(fen), seed=seed)) for seed in range(TRIES)}) > 1


def as_text(move: Any, fen: str) -> Any:
    """A legal move as e2e4, however it was written. Anything else stays as it is."""
    game = ck.Game(fen)
    if not isinstance(move, str) or move not in game.legal_moves():
        return str(move) if isinstance(move, str) else move
    game.play(move)
    return next(str(each) for each in ck.Game(fen).legal_moves() if after(fen, each) == game.fen())


@cache
def after(fen: str, move: str) -> str:
    game = ck.Game(fen)
    game.play(move)
    return game.fen()


def material(game: ck.Game, worth: dict[str, int] = WORTH) -> int:
    letters = [letter for row in game.grid() for letter in row if letter != "."]
    return sum(worth.get(each.upper(), 3) * (1 if each.isupper() else -1) for each in letters)


@cache
def value(fen: str, depth: int) -> int:
    """Minimax, for the side to move."""
    game = ck.Game(fen)
    if game.outcome:
        return -MATE if game.outcome == "checkmate" else 0
    if depth == 0:
        return material(game) if game.turn == "white" else -material(game)
    return max(values(fen, depth).values())


def values(fen: str, depth: int) -> dict[str, int]:
    return {str(move): -value(after(fen, move), depth - 1) for move in ck.Game(fen).legal_moves()}


def best_line(fen: str, depth: int) -> list[str]:
    """The best move, the best reply to it, and so on."""
    if depth == 0 or not (choices := values(fen, depth)):
        return []
    move = max(choices, key=choices.__getitem__)
    return [move, *best_line(after(fen, move), depth - 1)]


def story(fen: str, moves: Sequence[str]) -> str:
    """Where some moves lead, for the side that makes the first."""
    game = ck.Game(fen)
    side = game.turn
    game.play_all(moves)
    words = [f"{('after', 'the reply', 'and then')[at]} {move}" for at, move in enumerate(moves)]
    score = value(game.fen(), 0) * (1 if game.turn == side else -1)
    if game.outcome:
        ending = (
            "it is a draw" if score == 0 else f"{side.title()} {'wins' if score > 0 else 'loses'}"
        )
        return f"{', '.join(words)}, {ending}, which scores {score}"
    return f"{', '.join(words)}, {side.title()}'s score is {score}"


def call_of(name: str, asked: str, *arguments: object) -> str:
    call = f"{name}({', '.join(['game', *map(repr, arguments)])})"
    if asked == VARIETY:
        return f"Asking if {TRIES} calls of {call} give more than one move"
    return f"After {call}, game.fen()" if asked == AFTERWARD else call


def setting(fen: str, *_: object) -> str:
    return f'It is {ck.Game(fen).turn.title()}\'s turn in game = ck.Game("{fen}").'


def picture(trial: Any) -> ck.Diagram:
    return ck.Diagram(ck.Game(trial.arguments[0]))


NOT_UNDONE = (
    "The game is not as it was. Every move that is played needs one undo, before any return."
)


def _choose(player: Any, fen: str, asked: str, arguments: tuple[int, ...], seed: int) -> Any:
    if asked == VARIETY:
        return varies(player, fen)
    game = ck.Game(fen)
    move = run(player, game, *arguments, seed=seed)
    return game.fen() if asked == AFTERWARD else as_text(move, fen)


def player_exercise(
    name: str,
    cases: Sequence[tuple[str, str, tuple[int, ...]]],
    worth_of: Callable[..., dict[str, int]],
    line_after: Callable[..., list[str]],
    seeds: int,
    must_vary: bool = False,
    **more: Any,
) -> Any:
    """Any of the best moves is right. Each case has several seeds, so that luck passes nothing.

    `worth_of(fen, *arguments)` gives each move's value, and `line_after(fen, move, *arguments)`
    gives the moves that show it.
    """

    def is_best(trial: Any) -> bool | str:
        fen, asked, arguments, _ = trial.arguments
        if asked == VARIETY:
            return not must_vary and ALWAYS_THE_SAME
        worth = worth_of(fen, *arguments)
        return asked == ANSWER and worth.get(trial.actual) == max(worth.values())

    def explain(trial: Any) -> str | None:
        fen, asked, arguments, _ = trial.arguments
        if asked == AFTERWARD:
            return NOT_UNDONE
        if asked == VARIETY:
            return "No move mates here, so the choice must be left to random_player(game)."
        if trial.actual not in worth_of(fen, *arguments):
            return "A player must return one legal move, as legal_moves gives them."
        if values(fen, 1)[trial.expected] == MATE:
            return (
                f"{trial.expected} gives checkmate at once, so it must come before any other move."
            )
        lines = (line_after(fen, move, *arguments) for move in (trial.actual, trial.expected))
        yours, best = map(partial(story, fen), lines)
        return f"With your choice: {yours}. With a best one: {best}."

    def picture_of_the_choice(trial: Any) -> ck.Diagram:
        fen, _, arguments, _ = trial.arguments
        if trial.actual not in worth_of(fen, *arguments):
            return picture(trial)
        move, *replies = line_after(fen, trial.actual, *arguments)
        marks = {"selected": [move[:2]], "refused": [move[2:4]]}
        return ck.Diagram(ck.Game(fen), marks=marks | {"blame": [each[:2] for each in replies[:1]]})

    return ck.exercise(
        name,
        cases=[(*case, seed) for seed in range(seeds) for case in cases]
        + [(QUIET, VARIETY, (), 0)],
        call=_choose,
        show_call=lambda fen, asked, arguments, seed: call_of(name, asked, *arguments),
        setting=setting,
        judge=is_best,
        explain=explain,
        picture=picture_of_the_choice,
        **more,
    )
