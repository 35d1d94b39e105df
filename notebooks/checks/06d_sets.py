"""Lesson 6d: sets."""

import chesskit as ck

from shared.moves import Pair, knight_targets
from shared.words import listed, worked_out

KNIGHTS = [[(1, 1)], [(1, 1), (1, 5)], [(2, 1), (7, 1), (4, 4)], [(6, 3), (3, 7)], []]
KING_MOVES = [{(2, 3), (2, 4), (3, 4)}, {(4, 1), (4, 2), (5, 2), (6, 2), (6, 1)}, {(4, 5), (5, 5)}]


def _attacked(knights: list[Pair]) -> set[Pair]:
    return {square for knight in knights for square in knight_targets(*knight)}


def _attackers(moves: set[Pair], knights: list[Pair]) -> str:
    attacks = [
        f"{knight} attacks {square}"
        for knight in knights
        for square in sorted(moves & _attacked([knight]))
    ]
    return f"One attacker makes a move unsafe. The attacks here are: {listed(attacks)}."


EXERCISES = [
    ck.exercise(
        "has_doubled_pawns",
        cases=[
            ([1, 3, 3],),
            ([1, 2, 3],),
            ([7, 1, 4],),
            ([5, 2, 7, 5],),
            ([4],),
            ([6, 6, 6],),
            ([],),
        ],
        explain=worked_out(
            lambda columns: (
                f"The list has {len(columns)} items, and its set has {len({*columns})}. "
                "Those two lengths tell."
            )
        ),
        hints=[
            "set(columns) holds each column only once.",
            "If the set is shorter than the list, something was in the list twice.",
        ],
        compare="value",
    ),
    ck.exercise(
        "attacked_by_knights",
        cases=[(knights,) for knights in KNIGHTS],
        explain=worked_out(
            lambda knights: (
                "The set holds each single square that knight_moves "
                "gives, for every one of the knights."
            )
        ),
        hints=[
            "Start with set(). Loop over the knights, and unpack each into x and y.",
            "Inside, loop over knight_moves(x, y), and add each square to the set.",
        ],
        compare="value",
    ),
    ck.exercise(
        "safe_squares",
        cases=[(moves, knights) for moves in KING_MOVES for knights in KNIGHTS],
        explain=worked_out(_attackers),
        hints=[
            "Your attacked_by_knights gives the set of squares that are not safe.",
            "Take that set out of moves, with -.",
        ],
        compare="value",
        mistakes={
            "Your code gives the moves that are attacked. Return the others.": (
                lambda moves, knights: moves & _attacked(knights)
            ),
            "Your code takes the moves out of the attacked squares. Swap the two sides of -.": (
                lambda moves, knights: _attacked(knights) - moves
            ),
        },
    ),
    ck.exercise(
        "fork_squares",
        cases=[((1, 8), (5, 8)), ((4, 4), (6, 6)), ((5, 1), (4, 2)), ((1, 1), (8, 8))],
        explain=worked_out(
            lambda first, second: (
                f"A square counts only if it is in both knight_moves{first} "
                f"and knight_moves{second}."
            )
        ),
        hints=[
            "Unpack each pair, and get its knight_moves.",
            "Turn both lists into sets, and keep what is in both, with &.",
        ],
        mistakes={
            "Your set has the squares that attack either piece. Keep those in both, with &.": (
                lambda first, second: _attacked([first, second])
            ),
            "The word and does not combine sets: it just gives the second one. Use &.": (
                lambda first, second: _attacked([second])
            ),
        },
    ),
]
