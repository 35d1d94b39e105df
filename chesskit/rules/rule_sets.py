"""A rule set is a list of checks, with its endings. The first check to object gives the reason."""

from collections.abc import Callable
from typing import NamedTuple

from chesskit.rules import attacks, checks, outcome, standard
from chesskit.rules.moves import path_moves, simple_moves, standard_moves
from chesskit.rules.outcome import Outcome
from chesskit.rules.paths import Move
from chesskit.rules.position import Army, Position, captured_square, castling_of
from chesskit.rules.reasons import Refusal
from chesskit.rules.squares import Square
from chesskit.wording import unknown

Check = Callable[[Position, Move], Refusal | None]


def _nobody(position: Position) -> list[Square]:
    return []


class RuleSet(NamedTuple):
    """All that differs between rule sets is here, so no other code asks which one it has."""

    name: str
    checks: tuple[Check, ...]
    list_moves: Callable[[Position, Army], list[Move]]  # quicker than checking every move
    checkers: Callable[[Position], list[Square]] = _nobody
    ending: Callable[[Position, bool, int], Outcome | None] = outcome.ends_when_stuck
    claimable_draw: Callable[[Position, int], Outcome | None] | None = None
    footnote: Callable[[Position, Move], str] | None = None  # follows the reason for a refusal
    is_casual: bool = False  # the players say who starts and when to stop

    def __repr__(self) -> str:
        return self.name


def _differs_from_real_chess(position: Position, move: Move) -> str:
    """What real chess has that allows this move, which Simple Chess refuses."""
    if move.start not in position.board:
        return ""
    if first_refusal(STANDARD, position, standard.promoted_if_due(position.board, move)):
        return ""
    if captured_square(position, move):
        lacking = "captures"
    elif castling_of(position.board, move):
        lacking = "castling"
    else:
        lacking = "promotion" if move.promotion else "two-square pawn step"
    return f" Simple Chess differs from real chess here: it has no {lacking}."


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
    path_moves,
)

SIMPLE = RuleSet(
    "Simple Chess",
    (
        checks.squares_are_on_board,
        checks.own_piece_is_at_start,
        checks.piece_leaves_its_square,
        checks.target_is_empty,
        checks.pawn_takes_one_step,
        checks.piece_follows_its_rule,
        checks.path_is_clear,
        checks.nothing_is_promoted,
    ),
    simple_moves,
    footnote=_differs_from_real_chess,
    is_casual=True,
)

STANDARD = RuleSet(
    "Standard chess",
    (
        checks.squares_are_on_board,
        checks.own_piece_is_at_start,
        checks.piece_leaves_its_square,
        standard.piece_can_get_there,
        standard.no_king_is_captured,
        standard.king_ends_up_safe,
        standard.promotion_is_right,
    ),
    standard_moves,
    checkers=attacks.checkers,
    ending=outcome.standard_ending,
    claimable_draw=outcome.claimable_draw,
)

GAME_RULES = {"simple": SIMPLE, "standard": STANDARD}


def first_refusal(rules: RuleSet, position: Position, move: Move) -> Refusal | None:
    for check in rules.checks:
        if refusal := check(position, move):
            return refusal
    return None


def legal_moves(rules: RuleSet, position: Position) -> list[Move]:
    return rules.list_moves(position, position.friends)


def surely_can_move(rules: RuleSet, position: Position) -> bool:
    """A quick look at one piece. The one that moved last can nearly always move again."""
    for square, routes in reversed(position.friends.items()):
        if square not in position.kings:
            return bool(rules.list_moves(position, {square: routes}))
    return False


def parse_rules(value: object) -> RuleSet:
    for name, rules in GAME_RULES.items():
        if value == rules or str(value).lower() in (name, rules.name.lower()):
            return rules
    raise unknown(value, "rule set", GAME_RULES)
