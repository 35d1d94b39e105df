"""Lesson 14: default arguments, a score, and max with a key."""

from typing import Any

import chesskit as ck

from shared import players
from shared.players import AFTERWARD, ANSWER, WORTH
from shared.words import added, worked_out

CAMEL = ck.invent("camel", leaps=[(1, 3)])
OTHER_WORTH = {"P": 10, "N": 32, "B": 33, "R": 50, "Q": 90, "K": 0}
POSITIONS = [
    players.TAKE_THE_QUEEN,
    players.BLACK_TAKES,
    players.TWO_PRIZES,
    players.MATE_OR_PRIZE,
    players.BLACK_MATES,
    players.STALEMATE_TRAP,
]
CAPTURES = [
    (players.TAKE_THE_QUEEN, "e4d5"),
    (players.TAKE_THE_QUEEN, "e4e5"),
    (players.BLACK_TAKES, "e5d4"),
    (players.MATE_OR_PRIZE, "a1a8"),
]


def _balance_words(fen: str, *given: dict[str, int]) -> str:
    worth, letters = (*given, WORTH)[0], fen.split()[0]
    white, black = (
        added(worth.get(letter.upper(), 3) for letter in letters if is_side(letter))
        for is_side in (str.isupper, str.islower)
    )
    unknown = " The camel is not in worth, so it counts 3." if "c" in letters.lower() else ""
    return f"By worth, White has {white}, and Black has {black}.{unknown}"


def _score_words(fen: str) -> str:
    game = ck.Game(fen)
    if game.outcome:
        return f"game.outcome is {game.outcome!r}, so the material doesn't count."
    return f"balance(game) is {players.material(game)}, and the score is {game.turn.title()}'s."


def _value_of(move_value: Any, fen: str, move: str, asked: str) -> Any:
    value = players.run(move_value, game := ck.Game(fen), move)
    return game.fen() if asked == AFTERWARD else value


def _size(value: Any) -> int | None:
    return abs(value) if isinstance(value, int) else None


def _value_symptom(trial: Any) -> str:
    fen, move, asked = trial.arguments
    if asked == AFTERWARD:
        return players.NOT_UNDONE
    if trial.actual != -trial.expected and abs(players.value(fen, 0)) == _size(trial.actual):
        return "Yours is a score from before the move. Take the score between play and undo."
    theirs = players.value(players.after(fen, move), 0)
    return (
        f"After {move}, and before the undo, score(game) is {theirs}. That is the other "
        "player's score, so yours has the opposite sign."
    )


EXERCISES = [
    ck.exercise(
        "balance",
        cases=[
            ("7k/8/8/8/8/8/8/KR6 w",),
            (players.TAKE_THE_QUEEN,),
            ("r1b4k/p7/8/8/8/8/PP6/KN1Q3B b",),
            (players.TWO_PRIZES, OTHER_WORTH),
            ("r1b4k/p7/8/8/8/8/PP6/KN1Q3B b", OTHER_WORTH),
            ("7k/8/8/8/8/8/8/KC6 w",),
            ("c6k/8/8/8/8/8/P7/K7 w", OTHER_WORTH),
        ],
        hints=[
            "Use one loop over the rows of game.grid(), and inside it one over a row's letters.",
            "If letter.isupper(), add worth.get(letter, 3) to the total.",
            "If letter.islower(), subtract. The dict has only capitals, so use letter.upper().",
        ],
        call=lambda balance, fen, *worth: balance(ck.Game(fen, invented=[CAMEL]), *worth),
        show_call=lambda fen, *worth: players.call_of("balance", ANSWER, *worth),
        explain=worked_out(_balance_words),
        mistakes={
            'Each empty square counts as a black piece. A "." is neither upper nor lower.': (
                lambda game, worth=WORTH: (
                    players.material(game, worth) - 3 * str(game.grid()).count(".")
                )
            ),
            "Every black piece counts 3, as small letters are not in worth. Use upper().": (
                lambda game, worth=WORTH: sum(
                    worth.get(letter, 3) if letter.isupper() else -3 * letter.islower()
                    for row in game.grid()
                    for letter in row
                )
            ),
        },
        picture=lambda trial: ck.Diagram(ck.Game(trial.arguments[0], invented=[CAMEL])),
    ),
    ck.exercise(
        "score",
        cases=[
            *POSITIONS[:3],
            players.MATED,
            players.WHITE_MATED,
            players.STALEMATED,
            "7k/8/8/8/8/8/8/KN6 w - - 0 1",  # a draw that is no stalemate
            "7k/8/8/8/8/8/8/KR6 b - - 0 1",
            "R6k/8/8/8/8/8/8/K7 b - - 0 1",  # check, but no mate
        ],
        hints=[
            "Write one if for each of the first three rows of the table, in that order.",
            "Compare game.outcome with ck.Outcome.CHECKMATE, and then ask if it is not None.",
        ],
        call=lambda score, fen: score(ck.Game(fen)),
        show_call=lambda fen: "score(game)",
        setting=players.setting,
        explain=worked_out(_score_words),
        picture=players.picture,
    ),
    ck.exercise(
        "move_value",
        cases=[(*capture, asked) for asked in (ANSWER, AFTERWARD) for capture in CAPTURES],
        hints=[
            "After the move, score is for the other player. Put a minus sign before it.",
            "Keep that in a variable, call game.undo(), and then return the variable.",
        ],
        call=_value_of,
        show_call=lambda fen, move, asked: players.call_of("move_value", asked, move),
        setting=players.setting,
        explain=_value_symptom,
        picture=players.picture,
    ),
    players.player_exercise(
        "greedy_player",
        [*((fen, ANSWER, ()) for fen in POSITIONS), (POSITIONS[0], AFTERWARD, ())],
        lambda fen: players.values(fen, 1),
        lambda fen, move: [move],
        seeds=3,
        hints=[
            "random.shuffle returns None, so it needs a line of its own.",
            "The key is a lambda that takes a move, and gives move_value(game, move).",
        ],
    ),
]

WARM_UPS = [
    ck.exercise(
        "blitz_seconds",
        cases=[5, 0, 2],
        hints=["The call has two arguments: 3, and then bonus=bonus."],
        explain=worked_out(lambda bonus: f"Count 3 minutes, and {bonus} for each of 40 moves."),
        mistakes={
            "Without its name, the second argument goes to the parameter moves.": (
                lambda bonus: 3 * 60 + bonus * 2
            )
        },
    ),
    ck.exercise(
        "most_advanced",
        cases=[[(1, 2), (4, 5), (8, 3)], [(2, 7), (7, 2)], [(3, 3)]],
        hints=[
            "Give max the list, and a key.",
            "The key is lambda pair: pair[1].",
        ],
        explain=lambda trial: "Return the whole pair, and compare the pairs by their y alone.",
        mistakes={"Without a key, max compares the pairs by their x first.": max},
    ),
]
