"""A rule set is a list of checks. The first check that objects gives the reason."""

from collections.abc import Callable
from typing import NamedTuple

from chesskit.rules import checks, simple, standard
from chesskit.rules.attacks import Threats
from chesskit.rules.errors import unknown
from chesskit.rules.moves import path_moves, standard_moves
from chesskit.rules.paths import Move
from chesskit.rules.position import Position
from chesskit.rules.reasons import Refusal

Check = Callable[[Position, Move], Refusal | None]


class RuleSet(NamedTuple):
    name: str
    checks: tuple[Check, ...]

    def __repr__(self) -> str:
        return self.name


# Moving and capturing and nothing else: the rules for a lone piece and for the captures assignment.
MOVEMENT = RuleSet(
    "Movement",
    (
        checks.squares_are_on_board,
        checks.piece_leaves_its_square,
        checks.no_own_piece_is_on_target,
        checks.piece_follows_its_rule,
        checks.path_is_clear,
    ),
)

SIMPLE = RuleSet(
    "Simple Chess",
    (
        checks.squares_are_on_board,
        checks.own_piece_is_at_start,
        checks.piece_leaves_its_square,
        simple.target_is_empty,
        simple.pawn_takes_one_step,
        checks.piece_follows_its_rule,
        checks.path_is_clear,
        simple.nothing_is_promoted,
    ),
)

STANDARD = RuleSet(
    "Standard chess",
    (
        checks.squares_are_on_board,
        checks.own_piece_is_at_start,
        checks.piece_leaves_its_square,
        standard.piece_can_get_there,
        standard.king_ends_up_safe,
        standard.promotion_is_right,
    ),
)

GAME_RULES = {"simple": SIMPLE, "standard": STANDARD}


def first_refusal(rules: RuleSet, position: Position, move: Move) -> Refusal | None:
    for check in rules.checks:
        if refusal := check(position, move):
            return refusal
    return None


def legal_moves(rules: RuleSet, position: Position) -> list[Move]:
    if rules == STANDARD:
        return standard_moves(position)
    candidates = path_moves(position.board, Threats(position).friends)
    return [move for move in candidates if not first_refusal(rules, position, move)]


def parse_rules(value: object) -> RuleSet:
    for name, rules in GAME_RULES.items():
        if value == rules or str(value).lower() == name:
            return rules
    raise unknown(value, "rule set", GAME_RULES)
