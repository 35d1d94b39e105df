"""Lesson 15: minimax, sorting, and skipping what can't matter."""

import random
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import Any

import chesskit as ck

from shared import players
from shared.players import AFTERWARD, ANSWER, VARIETY
from shared.words import worked_out

# A third thing to ask of a search: whether it tried few enough moves.
EFFORT, MOST_TRIED = "effort", 330
EARLY_STOP_SHOWS = "8/5N2/7P/6rk/4K3/8/2p5/8 w - - 0 1"
SEARCHES = [
    (players.TAKE_THE_QUEEN, 0),
    (players.BLACK_TAKES, 0),
    (players.BLACK_TAKES, 1),
    (players.TAKE_THE_QUEEN, 1),
    (players.MATED, 2),
    (players.STALEMATED, 1),
    (players.GUARDED_PAWN, 2),
    (players.BLACK_MATES, 2),
    (players.STALEMATE_TRAP, 2),
    (players.PAWN_RUNS, 3),
    (players.MATE_IN_TWO, 3),
]
CASES = [
    *((fen, depth, ANSWER) for fen, depth in SEARCHES),
    (players.BLACK_TAKES, 1, AFTERWARD),
    (players.PAWN_RUNS, 3, AFTERWARD),
]


def _search(function: Any, fen: str, depth: int, asked: str) -> Any:
    tried = []

    class CountingGame(ck.Game):
        deep = 0

        def play(self, move: str) -> None:
            tried.append(move)
            super().play(move)
            self.deep += 1
            if self.deep > depth + 4:  # a search without an end would take seconds to stop
                error = RecursionError(f"{self.deep} moves deep, in a search of depth {depth}")
                error.add_note("Each call must pass on depth - 1, and try no move when depth is 0.")
                raise error

        def undo(self) -> None:
            super().undo()
            self.deep -= 1

    value = players.run(function, game := CountingGame(fen), depth)
    return {ANSWER: value, AFTERWARD: game.fen(), EFFORT: len(tried) <= MOST_TRIED}[asked]


def _search_symptom(rule: str, trial: Any) -> str:
    fen, depth, asked = trial.arguments
    if asked == AFTERWARD:
        return players.NOT_UNDONE.replace("any return", "any return or break")
    if asked == EFFORT:
        return (
            "Too little is skipped. The recursive call must go to quick_value, with -best as its "
            "third argument. The loop must end as soon as best is enough or more."
        )
    if line := players.best_line(fen, depth):
        return f"With best play: {players.story(fen, line)}. {rule if depth > 1 else ''}".strip()
    why = "depth is 0" if depth == 0 else "the game is over"
    return f"Here {why}, so no move is tried, and the answer is score(game)."


def _search_exercise(name: str, cases: list[Any], rule: str, hints: list[str]) -> Any:
    def show_call(fen: str, depth: int, asked: str) -> str:
        call = players.call_of(name, asked, depth)
        return f"Asking if {call} tries at most {MOST_TRIED} moves" if asked == EFFORT else call

    return ck.exercise(
        name,
        cases=cases,
        hints=hints,
        call=_search,
        show_call=show_call,
        setting=players.setting,
        explain=partial(_search_symptom, rule),
        picture=players.picture,
    )


def _standing_on(fen: str, move: str) -> str:
    return ck.Game(fen).grid()[8 - int(move[3])]["abcdefgh".index(move[2])]


def _prize(fen: str, move: str) -> int:
    return players.WORTH.get(_standing_on(fen, move).upper(), 0)


def _prize_of(prize: Any, fen: str, move: str) -> Any:
    game = ck.Game(fen)
    return prize(game, next(each for each in game.legal_moves() if each == move))


def _prize_words(fen: str, move: str) -> str:
    x, y, letter = "abcdefgh".index(move[2]) + 1, int(move[3]), _standing_on(fen, move)
    place = f"The target is ({x}, {y}), and grid[{8 - y}][{x - 1}] holds {letter!r}."
    return f"{place} The keys of WORTH are capitals." if letter.islower() else place


def _sorted_moves(best_first: Any, fen: str, asked: str) -> Any:
    if asked == VARIETY:
        return players.varies(best_first, fen)
    moves = players.run(best_first, game := ck.Game(fen))
    if asked == AFTERWARD:
        return game.fen()
    return [players.as_text(move, fen) for move in moves] if isinstance(moves, list) else moves


def _order_fault(trial: Any) -> str | None:
    fen, asked = trial.arguments
    if asked == AFTERWARD:
        return players.NOT_UNDONE
    worth = {str(move): _prize(fen, move) for move in ck.Game(fen).legal_moves()}
    if not isinstance(trial.actual, tuple) or sorted(map(str, trial.actual)) != sorted(worth):
        return "Return a list that holds each legal move once, and nothing else."
    for first, second in pairwise(trial.actual):
        if worth[first] < worth[second]:
            return (
                f"{first} has the prize {worth[first]}, but comes before {second}, which "
                f"has {worth[second]}. The largest must come first."
            )
    return None


def _taking_equals(game: ck.Game, depth: int = 3) -> str:
    """A player that compares with >=. It shuffles just as the lesson's functions do."""

    def search(depth: int, enough: int) -> tuple[int, str]:
        if depth == 0 or game.outcome:
            return players.value(game.fen(), 0), ""
        best, choice, fen, moves = -9999, "", game.fen(), game.legal_moves()
        random.shuffle(moves)
        for move in sorted(moves, key=partial(_prize, fen), reverse=True):
            if enough > 9999 and players.values(fen, 1)[move] == players.MATE:
                return players.MATE, move
            game.play(move)
            best, choice = max(
                (-search(depth - 1, -best)[0], move), (best, choice), key=itemgetter(0)
            )
            game.undo()
            if best >= enough:
                break
        return best, choice

    return search(depth, 10_000)[1]


def _mate_first(fen: str, depth: int = 3) -> dict[str, int]:
    at_once = players.values(fen, 1)
    return {
        move: worth + (at_once[move] == players.MATE)
        for move, worth in players.values(fen, depth).items()
    }


def _line_after(fen: str, move: str, depth: int = 3) -> list[str]:
    return [move, *players.best_line(players.after(fen, move), depth - 1)]


EXERCISES = [
    _search_exercise(
        "best_value",
        CASES,
        "Each move is worth minus the value of the next position, at depth - 1.",
        [
            "Begin with the base case: if depth is 0 or game.outcome "
            "is not None, return the score.",
            "Start best at -9999. For each legal move: play it, update best, and undo it.",
            "The move is worth -best_value(game, depth - 1). Keep the larger of that and best.",
        ],
    ),
    ck.exercise(
        "prize",
        cases=[
            (players.BLACK_TAKES, "e5d4"),
            (players.BLACK_TAKES, "e5e4"),
            (players.TWO_PRIZES, "d4c5"),
            (players.TWO_PRIZES, "d4e5"),
            (players.GUARDED_PAWN, "e3d5"),
            (players.MATE_OR_PRIZE, "c2b3"),
            (players.MATE_OR_PRIZE, "a1a8"),
        ],
        hints=[
            "Unpack move.target into x and y. The letter is game.grid()[8 - y][x - 1].",
            "Give letter.upper() to WORTH.get, with 0 for a missing key.",
        ],
        call=_prize_of,
        show_call=lambda fen, move: f"For the move {move}, prize(game, move)",
        setting=players.setting,
        explain=worked_out(_prize_words),
        picture=players.picture,
    ),
    ck.exercise(
        "best_first",
        cases=[
            (players.TWO_PRIZES, ANSWER),
            (players.BLACK_TAKES, ANSWER),
            (players.BLACK_MATES, ANSWER),
            (players.MATE_OR_PRIZE, ANSWER),
            (players.TWO_PRIZES, AFTERWARD),
            (players.QUIET, VARIETY),
        ],
        hints=[
            "It is your greedy_player, with sorted in place of max, and prize in the key.",
            "sorted puts the smallest first, unless you add reverse=True.",
        ],
        call=_sorted_moves,
        show_call=lambda fen, asked: players.call_of("best_first", asked),
        setting=players.setting,
        judge=lambda trial: (
            players.ALWAYS_THE_SAME if VARIETY in trial.arguments else _order_fault(trial) is None
        ),
        explain=_order_fault,
        picture=players.picture,
    ),
    _search_exercise(
        "quick_value",
        [
            *CASES,
            (EARLY_STOP_SHOWS, 3, ANSWER),
            (players.TAKE_THE_QUEEN, 3, EFFORT),
            (players.GUARDED_PAWN, 3, EFFORT),
        ],
        "Both the recursive call and its third argument, best, need a minus sign.",
        [
            "The recursive call is -quick_value(game, depth - 1, -best).",
            "The last lines in the loop are: if best >= enough, then break. The undo comes first.",
        ],
    ),
    players.player_exercise(
        "clever_player",
        [
            (players.BLACK_TAKES, ANSWER, (1,)),
            (players.GUARDED_PAWN, ANSWER, (1,)),
            (players.GUARDED_PAWN, ANSWER, (2,)),
            (players.PAWN_RUNS, ANSWER, ()),
            (players.MATE_IN_TWO, ANSWER, ()),
            (EARLY_STOP_SHOWS, ANSWER, ()),
            (
                "k7/8/1K6/p7/8/8/8/R6R w - - 0 1",
                ANSWER,
                (),
            ),  # a capture leads to mate too, but later
            (players.BLACK_TAKES, AFTERWARD, (1,)),
        ],
        _mate_first,
        _line_after,
        seeds=2,
        mistakes={
            "A move that only seems equal to best takes its place. It may have been dropped "
            "early, and be worse. Store a move only if its value is more than best.": _taking_equals
        },
        hints=[
            "The value of a move is -quick_value(game, depth - 1, -best).",
            "Undo the move. "
            "Then, if its value is more than best, store both the value and the move.",
        ],
    ),
]
